#pragma once

#include <vector>

#include "sim/run/run.hpp"

namespace ticksim {

// Runs seeds 1 to `seeds` of a scenario whose expectations hold. Returns what changed under the
// first that changes anything, naming it.
std::vector<Diagnostic> try_shuffles(const Scenario& scenario, std::uint64_t seeds);

}  // namespace ticksim
