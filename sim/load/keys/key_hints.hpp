#pragma once

#include <string>
#include <string_view>

#include "sim/load/keys/keys.hpp"

namespace ticksim {

// How to mend a key that `section` does not have.
std::string hint_for_unknown_key(const Section& section, std::string_view typed);

}  // namespace ticksim
