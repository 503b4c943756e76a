#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>
#if FMT_VERSION >= 110000
#include <fmt/format.h>  // It has fmt::format() from that version on.
#endif

// Helpers for formatting and taking apart text. Nothing here depends on the locale.
namespace ticksim {

inline constexpr auto npos = std::string_view::npos;

// Rounded to six decimals, all of them shown: 0.250000.
std::string six_decimals(double number);

// Rounded to six decimals, without needless zeros: 0.25, 1.0.
std::string decimal(double number);

// "12.500" gives "12.5", and "12.000" gives "12". `number` must have a point.
std::string without_needless_zeros(std::string number);

// A number of times a second, to three figures or more: 0.25, 11.6, 1440.
std::string describe_rate(double per_second);

// The last `digits` hexadecimal digits, in lower case.
std::string hex(std::uint64_t number, std::size_t digits);

// 1,000,000.
std::string with_commas(std::uint64_t number);

constexpr std::string_view true_or_false(bool value) { return value ? "true" : "false"; }

// 'text', cut short if it is very long.
std::string in_quotes(std::string_view text);

// "1 frame", "2 frames".
template <std::integral Number>
std::string counted(Number count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// "a, b, c", or "a, b and 7 more" past `most`.
template <class Items>
std::string listed(const Items& items, std::size_t most = 12) {
    std::string text;
    std::size_t shown = 0;
    for (const auto& item : items) {
        if (shown == most) {
            return fmt::format("{} and {} more", text, items.size() - most);
        }
        text += fmt::format("{}{}", shown++ == 0 ? "" : ", ", item);
    }
    return text;
}

// "instance 4", "instances 1, 3".
template <class Items>
std::string noun_and_list(std::string_view noun, const Items& items) {
    return fmt::format("{}{}{}", noun, items.size() == 1 ? " " : "s ", listed(items));
}

struct Escape {
    char special;
    std::string_view spelling;
};

// `text` with each special character replaced by its spelling.
std::string escaped(std::string_view text, std::span<const Escape> escapes);

// `text` as a YAML scalar that reads back as the same text, inside brackets too. It has quotes
// only if it needs them.
std::string yaml_scalar(std::string_view text);

constexpr char ascii_lower_letter(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string ascii_lower(std::string_view text);
std::string_view trimmed(std::string_view text);

// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

}  // namespace ticksim
