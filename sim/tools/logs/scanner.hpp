#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

namespace ticksim::enginelog {

inline constexpr std::string_view kDigits = "0123456789";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr bool is_word_character(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// Takes a line apart from the left.
struct Scanner {
    std::string_view rest;

    bool skip(std::string_view text) {
        const bool found = rest.starts_with(text);
        rest.remove_prefix(found ? text.size() : 0);
        return found;
    }

    // Past the first `text`, wherever it is.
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

    // After any spaces, since the engine pads its numbers.
    template <class Number>
    bool read(Number& number) {
        skip_all(' ');
        const auto result = std::from_chars(rest.data(), rest.data() + rest.size(), number);
        rest.remove_prefix(static_cast<std::size_t>(result.ptr - rest.data()));
        return result.ec == std::errc{};
    }
};

}  // namespace ticksim::enginelog
