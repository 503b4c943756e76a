#pragma once

#include "sim/load/load.hpp"
#include "sim/load/values/value.hpp"

namespace ticksim {

// Fills in all of `result` but its diagnostics. It is valid only if no error was reported.
void read_scenario(const Value& root, LoadResult& result);

}  // namespace ticksim
