#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ticksim {

// What joins the parts of a name such as Hero.Mesh:Cloth.
inline constexpr std::string_view kNameSeparators = ".:";

// Whether `name` fits `pattern`, in any ASCII letter case. A `*` stands for any run of characters
// without one of `separators`: "Enemy_*" matches Enemy_3, and not Enemy_3.Mesh.
//
// It adds its work to `steps`, for a caller with a limit: many stars against a long name take many.
bool matches_pattern(std::string_view pattern, std::string_view name, std::uint64_t& steps,
                     std::string_view separators = kNameSeparators);

inline bool matches_pattern(std::string_view pattern, std::string_view name) {
    std::uint64_t steps = 0;
    return matches_pattern(pattern, name, steps);
}

// Whether some number makes `form` fit `pattern`, where each `*` in the form stands for that
// number: "Bullet_*.Mesh" can fit "*_15*.Mesh", and cannot fit "*_A.Mesh".
bool can_match_with_a_number(std::string_view pattern, std::string_view form);

// `text` with `number` in place of each `mark`.
std::string with_number(std::string_view text, char mark, std::string_view number);

}  // namespace ticksim
