#include "sim/base/pattern.hpp"

#include <algorithm>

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

}  // namespace ticksim
