#pragma once

#include <vector>

#include "sim/base/strong_components.hpp"
#include "sim/model/reasons.hpp"

namespace ticksim {

// What the engine promises of a frame's plan (T11). Which edge of a cycle it ignores is luck, so
// this is what holds whichever it is. Everything is indexed as Reasons::visits is.
struct GuaranteedConstraints {
    Graph waits;  // The waits that lie on no cycle.
    std::vector<TickGroup> earliest_start;
    std::vector<TickGroup> latest_end;  // The group after which it is sure to be over.
};

inline constexpr std::uint32_t kNoIndex = ~0U;

// `visit_of` gives each function's place in Reasons::visits, or kNoIndex.
GuaranteedConstraints guaranteed_constraints(const Reasons& reasons,
                                             const IdVector<ObjectId, std::uint32_t>& visit_of);

}  // namespace ticksim
