#include "sim/base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "sim/base/unicode.hpp"

namespace ticksim {

std::string six_decimals(double number) {
    std::array<char, 330> digits{};  // The largest double has 309 digits before the point.
    const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                       std::chars_format::fixed, 6);
    const std::string text(digits.data(), written.ptr);
    return text == "-0.000000" ? text.substr(1) : text;
}

std::string decimal(double number) {
    std::string text = six_decimals(number);
    while (text.ends_with('0') && !text.ends_with(".0")) {
        text.pop_back();
    }
    return text;
}

std::string without_needless_zeros(std::string number) {
    number.erase(number.find_last_not_of('0') + 1);
    number.erase(number.size() - (number.ends_with('.') ? 1 : 0));
    return number;
}

std::string describe_rate(double per_second) {
    const int small_decimals = per_second < 1 ? 3 : 2;
    return without_needless_zeros(
        fmt::format("{:.{}f}", per_second, per_second < 10 ? small_decimals : 1));
}

std::string hex(std::uint64_t number, std::size_t digits) {
    return fmt::format("{:0{}x}", number, std::max<std::size_t>(digits, 16))
        .substr(16 - std::min<std::size_t>(digits, 16));
}

std::string with_commas(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, ",");
    }
    return text;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t kMostBytes = 120;
    std::size_t end = 0;
    while (end < std::min(text.size(), kMostBytes)) {
        end += first_character(text.substr(end)).bytes;
    }
    return fmt::format("'{}{}'", text.substr(0, end), end < text.size() ? "..." : "");
}

std::string escaped(std::string_view text, std::span<const Escape> escapes) {
    std::string result;
    for (const char& c : text) {
        const auto escape = std::ranges::find(escapes, c, &Escape::special);
        result += escape == escapes.end() ? std::string_view(&c, 1) : escape->spelling;
    }
    return result;
}

std::string yaml_scalar(std::string_view text) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const auto is_word_character = [&](char c) {
        const char letter = ascii_lower_letter(c);
        return (letter >= 'a' && letter <= 'z') || c == '_' || is_digit(c) ||
               static_cast<unsigned char>(c) >= 0x80;
    };
    constexpr std::array<std::string_view, 7> kNotText{"null", "true", "false", "yes",
                                                       "no",   "on",   "off"};
    const auto may_follow = [&](char c) {
        return is_word_character(c) || std::string_view(".@~*#-").find(c) != npos;
    };
    if (!text.empty() && is_word_character(text.front()) && !is_digit(text.front()) &&
        std::ranges::all_of(text, may_follow) && printable(text) == text &&
        std::ranges::count(kNotText, ascii_lower(text)) == 0) {
        return std::string(text);
    }
    // The escapes that printable() writes are those of YAML.
    static constexpr std::array<Escape, 2> kInQuotes{{{'"', "\\\""}, {'\\', "\\\\"}}};
    return fmt::format("\"{}\"", printable(escaped(text, kInQuotes)));
}

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), ascii_lower_letter);
    return lower;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(kBlanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

}  // namespace ticksim
