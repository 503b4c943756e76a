#pragma once

#include "sim/load/values/fields.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// Reads the frame rate, `jitter`, `hitches`, the length of the run and `pauses`, under the load's
// options. It comes before any reader of read_time.hpp, since those need the clock.
void read_clock(const Fields& top, Scenario& scenario);

}  // namespace ticksim
