#pragma once

#include <vector>

#include "sim/base/strong_components.hpp"
#include "sim/model/reasons.hpp"

namespace ticksim {

// The part of a frame's plan that holds whichever edge of a cycle gives way (T11).
// Everything is indexed as Reasons::visits is.
struct GuaranteedConstraints {
    Graph waits;  // The waits that lie on no cycle.
    std::vector<TickGroup> earliest_start;
    std::vector<TickGroup> latest_end;
};

inline constexpr std::uint32_t kNoIndex = ~0U;

// `visit_of` gives each function's place in Reasons::visits, or kNoIndex.
GuaranteedConstraints guaranteed_constraints(const Reasons& reasons,
                                             const IdVector<TickId, std::uint32_t>& visit_of);

}  // namespace ticksim
