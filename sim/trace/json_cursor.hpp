#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "sim/base/bytes.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/source.hpp"

namespace ticksim {

// A trace that cannot be read.
class TraceError : public std::runtime_error {
public:
    TraceError(const ByteSource& source, Position position, const std::string& message)
        : std::runtime_error(message), source_(&source), position_(position) {}

    bool is_from(const ByteSource& source) const { return source_ == &source; }
    Position position() const { return position_; }

private:
    const ByteSource* source_;
    Position position_;
};

// Pulls JSON, in UTF-8 or UTF-16, from a source a token at a time. nlohmann's parser can only push,
// which cannot keep two files in step. The caller says what must come next, so nesting has no depth
// to overflow.
class JsonCursor {
public:
    // Finding the encoding reads ahead, which a source that is known to be UTF-8 is spared.
    JsonCursor(ByteSource& source, bool is_known_utf8) : source_(source) {
        if (!is_known_utf8) {
            decoder_.emplace(source, FirstCharacter::Ascii);
        }
    }

    // The first character of the next token, or 0 at the end.
    char peek();
    void expect(char punctuation);
    void expect_end();

    // Walks an array or an object that has been opened. `is_first` must start out true.
    bool next_item(char closing, bool& is_first);

    // Each holds until the next call.
    const std::string& string();
    const std::string& key();

    double number();
    std::int64_t integer();
    bool boolean();

    template <class Read>
    void for_each_item(Read read) {
        expect('[');
        for (bool is_first = true; next_item(']', is_first);) {
            read();
        }
    }

    // At the latest token.
    TraceError error(const std::string& message) const { return {source_, token_, message}; }
    [[noreturn]] void fail(const std::string& message) const;

private:
    bool has_more();
    char take();
    const std::string& word();
    [[noreturn]] void fail_to_find(std::string_view wanted);

    ByteSource& source_;
    std::optional<Utf8Source> decoder_;
    std::string_view rest_;
    bool has_ended_ = false;
    Position position_;
    Position token_;
    std::string text_;
};

}  // namespace ticksim
