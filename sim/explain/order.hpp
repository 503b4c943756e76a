#pragma once

#include "sim/explain/explanation.hpp"

namespace ticksim {

// Of two things that both ticked in this frame, in the order that they did: the chain that
// guarantees it, or else why nothing does and how to mend that.
Explanation why_in_order(const Scenario& scenario, TickPair ran, const FrameContext& context);

}  // namespace ticksim
