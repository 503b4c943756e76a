#pragma once

#include "sim/load/resolve/references.hpp"

namespace ticksim {

void read_expectations(const Value& list, Scenario& scenario, Resolver& resolver);

}  // namespace ticksim
