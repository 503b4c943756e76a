#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "sim/base/bytes.hpp"
#include "sim/base/diagnostics.hpp"
#include "sim/base/encoding.hpp"

// The lines of an engine log, and what is wrong with them.
namespace ticksim::enginelog {

// Counts from 1.
using LineNumber = std::uint64_t;
inline constexpr LineNumber kWholeLog = 0;

// The text of a warning or an error about one line of a log, or about the whole log.
struct LogNote {
    LineNumber line = kWholeLog;
    std::string text;
    std::string help;
};

// Counts lines that get one warning between them, at the first.
struct RepeatedWarning {
    LineNumber first = 0;
    std::uint64_t count = 0;

    void add(LineNumber line) { first = count++ == 0 ? line : first; }
};

// Thrown when a log cannot be used at all.
class LogError : public std::runtime_error {
public:
    LogError(LineNumber line, const std::string& text, const std::string& help = {})
        : std::runtime_error(text), line_(line), help_(help) {}

    LogNote note() const { return {line_, what(), help_.what()}; }

private:
    LineNumber line_;
    std::runtime_error help_;  // Unlike a string, it is copied without throwing.
};

struct LogLine {
    std::string_view text;  // Without its line end, and no longer than limits::kLogLineBytes.
    LineNumber number = 0;
    bool is_too_long = false;
    bool is_ended = true;  // A log that was cut off can stop in the middle of its last line.
};

// Reads a log line by line. Only one line is in memory, so the log may be of any size.
class LogLines {
public:
    explicit LogLines(ByteSource& source) : source_(source) {}

    // Null at the end. The line is valid until the next call.
    const LogLine* next();

private:
    Utf8Source source_;
    std::string_view unread_;
    std::string joined_;
    LogLine line_;
    bool at_end_ = false;
};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr bool is_word_character(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// Reads a line from left to right. Each call removes what it matched from `rest`:
//   LineCursor line{"enabled: 7"};  line.skip("enabled:") && line.read(count)
struct LineCursor {
    std::string_view rest;

    bool skip(std::string_view text) {
        const bool found = rest.starts_with(text);
        rest.remove_prefix(found ? text.size() : 0);
        return found;
    }

    // Skips to just after the first `text`, or nothing if there is none.
    bool skip_past(std::string_view text) {
        const std::size_t at = rest.find(text);
        rest.remove_prefix(at == std::string_view::npos ? 0 : at + text.size());
        return at != std::string_view::npos;
    }

    template <class Predicate>
    std::string_view take_while(Predicate wanted) {
        const std::string_view taken(rest.begin(), std::ranges::find_if_not(rest, wanted));
        rest.remove_prefix(taken.size());
        return taken;
    }

    bool skip_all(char repeated) {
        return !take_while([repeated](char c) { return c == repeated; }).empty();
    }

    // Skips spaces first, since the engine pads its numbers.
    template <class Number>
    bool read(Number& number) {
        skip_all(' ');
        const auto result = std::from_chars(rest.data(), rest.data() + rest.size(), number);
        rest.remove_prefix(static_cast<std::size_t>(result.ptr - rest.data()));
        return result.ec == std::errc{};
    }
};

// A log line without its prefix. The engine's own time, frame, category and verbosity are always
// removed. Other tools, such as logcat or a CI runner, add prefixes of any form, so `sample` gives
// the prefix of another line of the same log; its numbers match any numbers.
std::string_view without_prefix(std::string_view line, std::string_view sample);

}  // namespace ticksim::enginelog
