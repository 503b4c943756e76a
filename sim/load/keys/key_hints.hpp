#pragma once

#include <string>
#include <string_view>

#include "sim/load/keys/keys.hpp"

namespace ticksim {

// How to mend a key that `section` does not have.
std::string hint_for_unknown_key(const Section& section, std::string_view typed);

// What to write in place of a 0 that `key` refuses, or nothing.
std::string_view hint_for_zero(std::string_view key);

// What to write in place of `typed`, where `key` takes only a whole number; or nothing.
std::string hint_for_whole_number(std::string_view key, std::string_view typed);

}  // namespace ticksim
