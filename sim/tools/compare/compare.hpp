#pragma once

#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// How one mesh ends under one strategy.
struct StrategyResult {
    Removal removal{};
    bool is_right = true;
    std::array<std::size_t, kWords<MeshList>.size()> counts{};
    RemovalCost cost;

    std::size_t count(MeshList list) const { return counts.at(static_cast<std::size_t>(list)); }
    std::size_t entries() const { return count(MeshList::Survivors) + count(MeshList::Hidden); }
};

struct MeshComparison {
    TickId mesh{};
    Removal declared{};
    std::vector<StrategyResult> results;  // One for each strategy.
};

// Runs the scenario once for each strategy, with all else as it is written. There is a comparison
// for each mesh that began play. Throws ScenarioError past a limit.
std::vector<MeshComparison> compare_strategies(Scenario scenario);

}  // namespace ticksim
