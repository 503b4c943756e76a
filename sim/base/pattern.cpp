#include "sim/base/pattern.hpp"

#include <algorithm>
#include <array>

#include "sim/base/text.hpp"

namespace ticksim {

// On a mismatch, the latest star takes one more character and matching goes on from there.
bool matches_pattern(std::string_view pattern, std::string_view name, std::uint64_t& steps,
                     std::string_view separators) {
    std::size_t in_pattern = 0;
    std::size_t star = npos;
    std::size_t star_end = 0;
    for (std::size_t in_name = 0; in_name < name.size(); ++steps) {
        if (in_pattern < pattern.size() && pattern[in_pattern] == '*') {
            star = in_pattern++;
            star_end = in_name;
        } else if (in_pattern < pattern.size() &&
                   ascii_lower_letter(pattern[in_pattern]) == ascii_lower_letter(name[in_name])) {
            ++in_pattern;
            ++in_name;
        } else if (star != npos && std::ranges::count(separators, name[star_end]) == 0) {
            in_pattern = star + 1;
            in_name = ++star_end;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', in_pattern) == npos;
}

std::string with_number(std::string_view text, char mark, std::string_view number) {
    return escaped(text, std::array{Escape{mark, number}});
}

// If any number will do, one that is made of the pattern's own digits will.
bool can_match_with_a_number(std::string_view pattern, std::string_view form) {
    constexpr std::size_t kMostDigits = 9;
    const auto fits = [&](const std::string& number) {
        return (number == "0" || number.front() != '0') &&
               matches_pattern(pattern, with_number(form, '*', number));
    };
    for (std::size_t first = 0; first < pattern.size(); ++first) {
        std::string digits;
        for (const char c : pattern.substr(first)) {
            if (c == '*' && !digits.empty()) {
                continue;
            }
            digits += c;
            if (c < '0' || c > '9' || digits.size() > kMostDigits) {
                break;
            }
            if (fits(digits) || fits("1" + digits)) {
                return true;
            }
        }
    }
    return fits("0");
}

}  // namespace ticksim
