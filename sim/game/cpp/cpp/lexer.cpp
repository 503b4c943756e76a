#include "sim/game/cpp/cpp/lexer.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "sim/base/text.hpp"

namespace ticksim::scan {
namespace {

constexpr bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

// Letters, digits, _ and all that is not ASCII.
constexpr auto kIsIdentifierByte = [] {
    std::array<bool, 256> table{};
    for (std::size_t c = 0; c < table.size(); ++c) {
        table[c] = c >= 0x80 || c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') ||
                   (c >= 'A' && c <= 'Z');
    }
    return table;
}();

constexpr bool is_identifier_byte(char c) {
    return kIsIdentifierByte[static_cast<unsigned char>(c)];
}

}  // namespace

bool Lexer::find_token() { return skip_blanks(false); }

bool Lexer::find_token_on_line() { return skip_blanks(true); }

bool Lexer::skip_blanks(bool stop_at_line_end) {
    while (at_ < text_.size()) {
        const char c = text_[at_];
        if (c == '\n') {
            if (stop_at_line_end) {
                return false;
            }
            ++at_;
            ++line_;
            is_line_start_ = true;
        } else if (static_cast<unsigned char>(c) <= ' ') {
            ++at_;
        } else if (c == '/' && peek(1) == '/') {
            skip_line_comment();
        } else if (c == '/' && peek(1) == '*') {
            at_ += 2;
            skip_past("*/");
        } else if (c != '\\' || !skip_line_continuation()) {
            return true;
        }
    }
    return false;
}

bool Lexer::skip_line_continuation() {
    const std::size_t size = peek(1) == '\r' ? 3 : 2;
    if (peek(size - 1) != '\n') {
        return false;
    }
    at_ += size;
    ++line_;
    return true;
}

void Lexer::skip_line_comment() {
    for (;;) {
        at_ = std::min(text_.find('\n', at_), text_.size());
        const std::size_t last = at_ - (text_[at_ - 1] == '\r' ? 2 : 1);
        // In Shift JIS and Big5, a backslash's byte can be the second half of a character.
        const bool goes_on =
            text_[last] == '\\' && static_cast<unsigned char>(text_[last - 1]) < 0x80;
        if (!goes_on || at_ == text_.size()) {
            return;
        }
        ++at_;
        ++line_;
    }
}

void Lexer::skip_past(std::string_view ending) {
    const std::size_t found = text_.find(ending, at_);
    const std::size_t end = found == npos ? text_.size() : found + ending.size();
    line_ += static_cast<std::uint32_t>(std::ranges::count(text_.substr(at_, end - at_), '\n'));
    at_ = end;
}

// With any digit separators, exponent and suffix: 1'000.5e-3f.
void Lexer::skip_number() {
    for (++at_; at_ < text_.size(); ++at_) {
        const char c = text_[at_];
        const bool is_exponent_sign =
            (c == '+' || c == '-') && (text_[at_ - 1] == 'e' || text_[at_ - 1] == 'E');
        if (!is_identifier_byte(c) && c != '.' && !is_exponent_sign &&
            !(c == '\'' && is_identifier_byte(peek(1)))) {
            return;
        }
    }
}

void Lexer::skip_quoted() {
    const char quote = text_[at_++];
    while (at_ < text_.size() && text_[at_] != '\n') {
        if (text_[at_] == '\\') {
            at_ = skip_line_continuation() ? at_ : std::min(at_ + 2, text_.size());
        } else if (text_[at_++] == quote) {
            return;
        }
    }
}

// At the quote of R"tag( ... )tag".
bool Lexer::skip_raw_string(std::string_view prefix) {
    constexpr std::size_t kMostTagBytes = 16;
    if (prefix != "R" && prefix != "LR" && prefix != "uR" && prefix != "UR" && prefix != "u8R") {
        return false;
    }
    const std::string_view start = text_.substr(at_ + 1, kMostTagBytes + 1);
    const std::size_t open = start.find('(');
    if (open == npos) {
        return false;
    }
    at_ += open + 2;
    skip_past(fmt::format("){}\"", start.substr(0, open)));
    return true;
}

// >> stays two tokens, since it mostly closes two lists of template arguments.
std::size_t Lexer::symbol_size() const {
    const char c = text_[at_];
    const char next = peek(1);
    if (next == '=') {
        return std::string_view("=!<>+-*/%&|^").find(c) != npos ? 2 : 1;
    }
    const bool is_doubled = next == c && (c == ':' || c == '&' || c == '|' || c == '+' || c == '-');
    return is_doubled || (c == '-' && next == '>') ? 2 : 1;
}

Token Lexer::take() {
    assert(at_ < text_.size());
    const std::size_t start = at_;
    const char c = text_[at_];
    Token token{.line = line_};
    if (is_decimal_digit(c) || (c == '.' && is_decimal_digit(peek(1)))) {
        token.kind = TokenKind::Number;
        skip_number();
    } else if (is_identifier_byte(c)) {
        std::size_t end = start + 1;
        while (end < text_.size() && is_identifier_byte(text_[end])) {
            ++end;
        }
        at_ = end;
        const bool is_raw = peek(0) == '"' && skip_raw_string(text_.substr(start, end - start));
        token.kind = is_raw ? TokenKind::String : TokenKind::Word;
    } else if (c == '"' || c == '\'') {
        token.kind = TokenKind::String;
        skip_quoted();
    } else {
        at_ += symbol_size();
    }
    assert(at_ > start && at_ <= text_.size());
    is_line_start_ = false;
    token.text = {text_.data() + start, at_ - start};
    return token;
}

}  // namespace ticksim::scan
