#include "sim/load/values/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim {
namespace {

bool remove_suffix(std::string_view& text, std::string_view suffix) {
    const bool found = text.ends_with(suffix);
    text = found ? trimmed(text.substr(0, text.size() - suffix.size())) : text;
    return found;
}

struct TimeUnit {
    std::string_view suffix;
    double seconds = 1;
    double divided_by = 1;  // Dividing by 1000 is exact more often than multiplying by 0.001.
};

// Where one suffix ends with another, the longer comes first.
constexpr auto kTimeUnits = std::to_array<TimeUnit>({{"ms", 1, 1000},
                                                     {"minutes", 60},
                                                     {"minute", 60},
                                                     {"mins", 60},
                                                     {"min", 60},
                                                     {"seconds"},
                                                     {"second"},
                                                     {"secs"},
                                                     {"sec"},
                                                     {"s"}});

const TimeUnit* remove_time_unit(std::string_view& text) {
    for (const TimeUnit& unit : kTimeUnits) {
        if (remove_suffix(text, unit.suffix)) {
            return &unit;
        }
    }
    return nullptr;
}

// "1,000" may be one or a thousand. "0,250" and "1,5" can only be fractions.
bool could_group_thousands(std::string_view text, char separator) {
    const std::size_t first_digit = text.find_first_not_of("+-");
    const std::size_t at = text.find(separator);
    return at != npos && first_digit < at && at - first_digit <= 3 && text[first_digit] != '0' &&
           text.size() - at == 4 && text.find_first_not_of("0123456789", at + 1) == npos;
}

template <class Number>
std::optional<Number> read_all(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(number)
                                                                    : std::nullopt;
}

Parsed<double> parse_decimal(std::string_view text) {
    text = trimmed(text);
    remove_suffix(text, "f");
    if (could_group_thousands(text, ',')) {
        return {.help = "the comma could mark thousands or decimals: leave it out, or use a point"};
    }
    std::string digits(text);
    std::ranges::replace(digits, ',', '.');
    const std::optional<double> number = read_all<double>(digits);
    return {.value = number && std::isfinite(*number) ? number : std::nullopt};
}

}  // namespace

std::string plain_ascii(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const Character character = first_character(text);
        const bool is_full_width = character.code >= 0xFF01 && character.code <= 0xFF5E;
        const char32_t code = character.code == 0x2212 ? U'-' : character.code;
        append_utf8(plain, is_full_width ? code - 0xFF01 + U'!' : code);
        text.remove_prefix(character.bytes);
    }
    return ascii_lower(trimmed(plain));
}

Parsed<double> parse_number(std::string_view text, Units units) {
    const std::string plain = plain_ascii(text);
    text = plain;
    const TimeUnit* unit = units == Units::Time ? remove_time_unit(text) : nullptr;
    const std::size_t slash = text.find('/');
    Parsed<double> number = parse_decimal(text.substr(0, slash));
    Parsed<double> divisor =
        slash == npos ? Parsed<double>{.value = 1} : parse_decimal(text.substr(slash + 1));
    if (!number.value || !divisor.value) {
        return number.value ? std::move(divisor) : std::move(number);
    }
    if (*divisor.value == 0 || !std::isfinite(*number.value / *divisor.value)) {
        return {};
    }
    const double value = *number.value / *divisor.value;
    return {.value = unit == nullptr ? value : value * unit->seconds / unit->divided_by};
}

bool has_time_unit(std::string_view text) {
    const std::string plain = plain_ascii(text);
    text = plain;
    return remove_time_unit(text) != nullptr && !text.empty() &&
           std::string_view("0123456789.f").find(text.back()) != npos;
}

Parsed<std::int64_t> parse_whole_number(std::string_view text) {
    if (const auto exact = read_all<std::int64_t>(text)) {
        return {.value = exact};
    }
    const std::string plain = plain_ascii(text);
    if (plain.find(',') != npos || could_group_thousands(plain, '.')) {
        return {.help = "write a number without separators, and a list in brackets, as in [1, 3]"};
    }
    constexpr double kLargestExact = 9e15;
    const std::optional<double> number = parse_number(plain, Units::None).value;
    if (!number || *number != std::trunc(*number)) {
        return {};
    }
    if (std::abs(*number) > kLargestExact) {
        return {.help = "it is far past any limit"};
    }
    return {.value = static_cast<std::int64_t>(*number)};
}

}  // namespace ticksim
