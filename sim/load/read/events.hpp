#pragma once

#include "sim/load/read/references.hpp"

// Reads what happens during a run.
namespace ticksim {

// The `events` of a scenario or of a class.
void read_events(const Value& list, Scenario& scenario, Resolver& resolver);

}  // namespace ticksim
