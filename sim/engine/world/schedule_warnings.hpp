#pragma once

#include "sim/base/diagnostics.hpp"
#include "sim/engine/tick/scheduler.hpp"

namespace ticksim {

// Warns of what the scheduler met for the first time in this frame.
void warn_of_schedule(const Scenario& scenario, Scheduler& scheduler, FrameNumber frame,
                      Diagnostics& diagnostics);

}  // namespace ticksim
