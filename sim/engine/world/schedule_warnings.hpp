#pragma once

#include "sim/base/diagnostics.hpp"
#include "sim/engine/tick/scheduler.hpp"

namespace ticksim {

// Warns of the cycles and the stalled interval that the scheduler first met in this frame.
void warn_of_schedule(const Scenario& scenario, Scheduler& scheduler, FrameNumber frame,
                      Diagnostics& diagnostics);

}  // namespace ticksim
