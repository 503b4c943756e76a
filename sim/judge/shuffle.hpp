#pragma once

#include <optional>
#include <vector>

#include "sim/run/run.hpp"

namespace ticksim {

// The first shuffle that broke an expectation or changed a mesh's survivors.
struct ShuffleFailure {
    std::uint64_t seed = 0;
    std::vector<Diagnostic> changes;  // Each names the seed.
};

// Runs seeds 1 to `seeds` of a scenario whose expectations hold without a shuffle.
std::optional<ShuffleFailure> try_shuffles(const Scenario& scenario, std::uint64_t seeds);

}  // namespace ticksim
