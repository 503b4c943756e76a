#pragma once

#include <span>

#include "sim/judge/lint/access_conflict.hpp"
#include "sim/order/data_flow.hpp"

namespace ticksim {

// Says how the stale reads that a frame is the first to show hang together with others: which
// close a loop, which lie on another's loop, and which add up along a chain.
// `accepted` are the frame's stale reads that `allow` accepts.
void note_loops_and_chains(const Scenario& scenario, FrameView& view, const FrameUses& uses,
                           std::vector<const ReadOrWrite*> new_reads,
                           std::span<const Access* const> accepted, AccessConflicts& conflicts);

}  // namespace ticksim
