// Cuts C++ source into tokens, and sorts them by the #if that they stand under.
#include <algorithm>
#include <array>
#include <cassert>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/game/cpp/syntax.hpp"

namespace ticksim::scan {
namespace {

// Cuts C++ source into tokens, passing over spaces and comments. It accepts any bytes: a string
// that is not closed ends with its line, and a comment that is not closed ends with the file.
class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    // Moves to the next token, and says whether there is one.
    bool find_token();

    // The same, but stops at the end of a preprocessor directive's line.
    bool find_token_on_line();

    // Whether the token that was found is a # that starts its line.
    bool is_at_directive() const { return is_line_start_ && text_[at_] == '#'; }

    // Takes the token that was found.
    Token take();

private:
    char peek(std::size_t ahead) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    bool skip_blanks(bool stop_at_line_end);
    bool skip_line_continuation();
    void skip_line_comment();
    void skip_past(std::string_view ending);
    void skip_number();
    void skip_quoted();
    bool skip_raw_string(std::string_view prefix);
    std::size_t symbol_size() const;

    std::string_view text_;
    std::size_t at_ = 0;
    std::uint32_t line_ = 1;
    bool is_line_start_ = true;
};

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

// Follows #if, #elif, #else and #endif through one file. It knows only numbers and the editor's
// macros, such as WITH_EDITOR, and expands nothing. Of an #if that it cannot decide, all branches
// are read, and the readers are told that the code is in doubt.
class Preprocessor {
public:
    enum class Code : std::uint8_t {
        Game,        // The game has it, or may have.
        EditorOnly,  // Only an editor build has it.
        Unreadable,  // The game may have it, but it would unbalance the brackets of another branch.
        Never,       // #if 0.
    };

    // `directive` follows the #. `open_brackets` is how many are open in the game's code so far.
    void follow(Tokens directive, std::size_t open_brackets);

    Code code() const { return code_; }

    // As Token::branch_line.
    std::uint32_t branch_line() const { return open_.empty() ? 0 : open_.back().branch_line; }

private:
    // Each condition is judged twice, which tells editor-only code from code that is never built.
    struct ByBuild {
        ConditionValue game = ConditionValue::Yes;
        ConditionValue editor = ConditionValue::Yes;
    };

    struct OpenIf {
        ByBuild is_built;
        ByBuild earlier_branch_taken{ConditionValue::No, ConditionValue::No};
        std::size_t open_brackets = 0;
        std::uint32_t branch_line = 0;
        bool is_unreadable = false;
    };

    void enter_branch(Tokens directive, std::size_t open_brackets);

    std::vector<OpenIf> open_;
    Code code_ = Code::Game;
};

// Reads "0", "WITH_EDITOR", "defined(WITH_EDITOR)" and "WITH_EDITOR == 1".
ConditionValue test_macro(Tokens operand, ConditionValue is_editor) {
    if (operand.size() == 1 && operand[0].kind == TokenKind::Number) {
        return operand[0].text == "0" ? ConditionValue::No : ConditionValue::Yes;
    }
    const bool is_comparison = operand.size() == 3 && operand[2].kind == TokenKind::Number &&
                               (operand[1].text == "==" || operand[1].text == "!=");
    if (operand.size() != 1 && !is_comparison && operand[0].text != "defined") {
        return ConditionValue::Maybe;
    }
    const std::string_view name = last_word(operand);
    if (name == "true" || name == "false") {
        return name == "true" ? ConditionValue::Yes : ConditionValue::No;
    }
    if (name != "WITH_EDITOR" && name != "WITH_EDITORONLY_DATA" && name != "UE_EDITOR") {
        return ConditionValue::Maybe;
    }
    const bool is_negated = is_comparison && (operand[1].text == "==") == (operand[2].text == "0");
    return is_negated ? opposite(is_editor) : is_editor;
}

ConditionValue test_directive(Tokens directive, ConditionValue is_editor) {
    const std::string_view word = directive[0].text;
    if (word == "else") {
        return ConditionValue::Yes;
    }
    const ConditionValue truth = evaluate_condition(
        directive.subspan(1), [&](Tokens operand) { return test_macro(operand, is_editor); });
    return word.ends_with("ndef") ? opposite(truth) : truth;
}

void Preprocessor::follow(Tokens directive, std::size_t open_brackets) {
    const std::string_view word = text_at(directive, 0);
    if (word == "if" || word == "ifdef" || word == "ifndef") {
        open_.push_back({.open_brackets = open_brackets});
        enter_branch(directive, open_brackets);
    } else if (!open_.empty() && (word == "else" || word.starts_with("elif"))) {
        enter_branch(directive, open_brackets);
    } else if (!open_.empty() && word == "endif") {
        open_.pop_back();
    }
    const OpenIf current = open_.empty() ? OpenIf{} : open_.back();
    if (current.is_built.game != ConditionValue::No) {
        code_ = current.is_unreadable ? Code::Unreadable : Code::Game;
    } else {
        code_ = current.is_built.editor != ConditionValue::No ? Code::EditorOnly : Code::Never;
    }
}

void Preprocessor::enter_branch(Tokens directive, std::size_t open_brackets) {
    assert(!open_.empty() && !directive.empty());
    const OpenIf outer = open_.size() > 1 ? open_[open_.size() - 2] : OpenIf{};
    OpenIf& current = open_.back();
    const auto take = [&](ConditionValue& earlier_taken, ConditionValue is_editor) {
        const ConditionValue holds = test_directive(directive, is_editor);
        const ConditionValue is_taken = both(holds, opposite(earlier_taken));
        earlier_taken = either(earlier_taken, holds);
        return is_taken;
    };
    const ConditionValue in_game = take(current.earlier_branch_taken.game, ConditionValue::No);
    const ConditionValue in_editor = take(current.earlier_branch_taken.editor, ConditionValue::Yes);
    current.is_built = {both(outer.is_built.game, in_game), both(outer.is_built.editor, in_editor)};
    current.branch_line = in_game == ConditionValue::Maybe ? directive[0].line : outer.branch_line;
    current.is_unreadable = outer.is_unreadable || open_brackets != current.open_brackets;
}

// Collects tokens, and pairs each bracket as its closing one arrives. A brace outranks the other
// two kinds, so that a missing ) spoils no more than the block that it is in.
class TokenList {
public:
    void add(const Token& token) {
        if (token.kind == TokenKind::Symbol) {
            pair_bracket(token.text.front());
        }
        tokens.push_back(token);
    }

    std::size_t open_brackets() const { return open_.size(); }

    std::uint32_t unclosed_brace_line() const {
        for (const std::size_t at : open_) {
            if (tokens[at].text == "{") {
                return tokens[at].line;
            }
        }
        return 0;
    }

    std::vector<Token> tokens;

private:
    void pair_bracket(char c) {
        if (c == '(' || c == '[' || c == '{') {
            open_.push_back(tokens.size());
        } else if (c == ')' || c == ']') {
            close(c == ')' ? '(' : '[');
        } else if (c == '}') {
            while (!open_.empty() && !close('{')) {
                open_.pop_back();
            }
        }
    }

    bool close(char opener) {
        if (open_.empty() || tokens[open_.back()].text.front() != opener) {
            return false;
        }
        tokens[open_.back()].to_closer = static_cast<std::uint32_t>(tokens.size() - open_.back());
        open_.pop_back();
        return true;
    }

    std::vector<std::size_t> open_;
};

// The rest of the line after a #.
std::vector<Token> take_directive(Lexer& lexer) {
    TokenList directive;
    lexer.take();
    while (lexer.find_token_on_line()) {
        directive.add(lexer.take());
    }
    return std::move(directive.tokens);
}

void add_macro_body(Tokens directive, TokenList& list) {
    for (Token token : directive.subspan(std::min<std::size_t>(2, directive.size()))) {
        token.to_closer = 0;
        list.add(token);
    }
    list.add({.text = ";", .line = directive.back().line});
}

}  // namespace

TokenizedFile tokenize(std::string_view text) {
    using Code = Preprocessor::Code;
    constexpr std::size_t kUsualBytesPerToken = 5;
    TokenList game;
    TokenList editor_only;
    TokenList unreadable;
    game.tokens.reserve(text.size() / kUsualBytesPerToken);
    Preprocessor preprocessor;
    for (Lexer lexer(text); lexer.find_token();) {
        if (lexer.is_at_directive()) {
            const std::vector<Token> directive = take_directive(lexer);
            if (text_at(directive, 0) == "define" && preprocessor.code() == Code::Game) {
                add_macro_body(directive, unreadable);
            }
            preprocessor.follow(directive, game.open_brackets());
            continue;
        }
        Token token = lexer.take();
        token.branch_line = preprocessor.branch_line();
        if (preprocessor.code() == Code::Game) {
            game.add(token);
        } else if (preprocessor.code() != Code::Never) {
            (preprocessor.code() == Code::EditorOnly ? editor_only : unreadable).add(token);
        }
    }
    const std::uint32_t unclosed_brace_line = game.unclosed_brace_line();
    return {std::move(game.tokens), std::move(editor_only.tokens), std::move(unreadable.tokens),
            unclosed_brace_line};
}

}  // namespace ticksim::scan
