#pragma once

#include "sim/load/names/references.hpp"

namespace ticksim {

void read_events(const Value& list, Scenario& scenario, Resolver& resolver);

}  // namespace ticksim
