#include "sim/trace/json_cursor.hpp"

#include <charconv>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/trace/json_text.hpp"

namespace ticksim {
namespace {

// Well above the longest name with every byte escaped.
constexpr std::size_t kLongestToken = 1 << 16;

bool is_word_character(char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || c == 'E' || c == '.' || c == '-' ||
           c == '+';
}

template <class Number>
bool parse(const std::string& text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size();
}

}  // namespace

void JsonCursor::fail(const std::string& message) const {
    throw TraceError(source_, token_, message);
}

void JsonCursor::fail_to_find(std::string_view wanted) {
    const char found = peek();
    if (!has_more()) {
        fail(token_.line == 1 && token_.column == 1 ? "the file is empty"
                                                    : "the trace is cut short");
    }
    if (found == '<' || found == '=' || found == '>') {
        fail("this looks like a merge-conflict marker");
    }
    fail(fmt::format("expected {} here", wanted));
}

bool JsonCursor::has_more() {
    if (rest_.empty() && !has_ended_) {
        rest_ = decoder_ ? decoder_->read() : source_.read();
        has_ended_ = rest_.empty();
    }
    return !rest_.empty();
}

char JsonCursor::take() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    if (c == '\n') {
        position_ = {position_.line + 1, 1};
    } else if ((static_cast<unsigned char>(c) & 0xC0U) != 0x80) {
        ++position_.column;
    }
    return c;
}

char JsonCursor::peek() {
    while (has_more() && (rest_.front() == ' ' || rest_.front() == '\n' || rest_.front() == '\r' ||
                          rest_.front() == '\t')) {
        take();
    }
    token_ = position_;
    return rest_.empty() ? '\0' : rest_.front();
}

void JsonCursor::expect(char punctuation) {
    if (peek() != punctuation) {
        fail_to_find(std::string{'\'', punctuation, '\''});
    }
    take();
}

void JsonCursor::expect_end() {
    peek();
    if (has_more()) {
        fail_to_find("the end of the file");
    }
}

bool JsonCursor::next_item(char closing, bool& is_first) {
    if (peek() == closing) {
        take();
        return false;
    }
    if (!std::exchange(is_first, false)) {
        expect(',');
    }
    return true;
}

const std::string& JsonCursor::string() {
    expect('"');
    text_.clear();
    bool is_plain = true;
    for (bool is_escaped = false;;) {
        if (!has_more() || text_.size() > kLongestToken) {
            fail(has_more() ? "this text is longer than any name" : "the trace is cut short");
        }
        const char c = take();
        if (c == '"' && !is_escaped) {
            break;
        }
        is_escaped = c == '\\' && !is_escaped;
        is_plain = is_plain && c >= ' ' && c <= '~' && c != '\\';
        text_ += c;
    }
    if (!is_plain) {
        std::optional<std::string> parsed = parse_json_string(fmt::format("\"{}\"", text_));
        if (!parsed) {
            fail("this is not a valid JSON string");
        }
        text_ = std::move(*parsed);
    }
    return text_;
}

const std::string& JsonCursor::key() {
    string();
    const Position start = token_;
    expect(':');
    token_ = start;
    return text_;
}

const std::string& JsonCursor::word() {
    if (!is_word_character(peek())) {
        fail_to_find("a number, true or false");
    }
    text_.clear();
    while (has_more() && is_word_character(rest_.front()) && text_.size() <= kLongestToken) {
        text_ += take();
    }
    return text_;
}

double JsonCursor::number() {
    double number = 0;
    if (!parse(word(), number) || !(std::abs(number) < 1e38)) {
        fail("expected a number here");
    }
    return number;
}

std::int64_t JsonCursor::integer() {
    std::int64_t integer = 0;
    if (!parse(word(), integer)) {
        fail("expected a whole number here");
    }
    return integer;
}

bool JsonCursor::boolean() {
    if (word() != "true" && text_ != "false") {
        fail("expected true or false here");
    }
    return text_ == "true";
}

}  // namespace ticksim
