#pragma once

#include "sim/load/read/value.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// The scenario is valid only if no error was reported.
void read_scenario(const Document& document, Scenario& scenario);

}  // namespace ticksim
