#pragma once

#include <vector>

#include "sim/base/strong_components.hpp"
#include "sim/model/reasons.hpp"

namespace ticksim {

// The part of a frame's plan that the engine promises (T11). The engine ignores one edge of each
// cycle, and which one is luck, so this keeps only what is true whichever edge that is.
// Each list has an entry for each of Reasons::visits.
struct PromisedPlan {
    Graph waits;  // The waits that lie on no cycle.
    std::vector<TickGroup> earliest_start;
    std::vector<TickGroup> latest_end;  // The group after which it is sure to be over.
};

inline constexpr std::uint32_t kNoIndex = ~0U;

// `visit_of` gives each function's place in Reasons::visits, or kNoIndex.
PromisedPlan promised_plan(const Reasons& reasons,
                           const IdVector<ObjectId, std::uint32_t>& visit_of);

}  // namespace ticksim
