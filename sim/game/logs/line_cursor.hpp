#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

namespace ticksim::enginelog {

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

}  // namespace ticksim::enginelog
