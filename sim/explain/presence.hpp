#pragma once

#include "sim/explain/explanation.hpp"
#include "sim/explain/tick_history.hpp"

namespace ticksim {

// Why something that ticked in this frame had its group, its place and its dt.
Explanation why_present(const Scenario& scenario, ObjectId tick, const FrameContext& context,
                        const TickHistory& history);

}  // namespace ticksim
