#pragma once

#include "sim/explain/explanation.hpp"
#include "sim/explain/tick_history.hpp"

namespace ticksim {

// Why a tick function had its place among the others of its group: how it entered the queue, and
// why it passed, or was passed by, those that were planned on the other side of it.
Explanation why_queued_there(const Scenario& scenario, const Visit& visit,
                             const FrameContext& context, const TickHistory& history);

}  // namespace ticksim
