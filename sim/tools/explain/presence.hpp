#pragma once

#include "sim/tools/explain/explanation.hpp"
#include "sim/tools/explain/tick_history.hpp"

namespace ticksim {

// Why something that ticked in this frame had its group, its place and its dt.
Explanation why_present(const Scenario& scenario, TickId tick, const FrameContext& context,
                        const TickHistory& history);

}  // namespace ticksim
