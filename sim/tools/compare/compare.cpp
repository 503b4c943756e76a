#include "sim/tools/compare/compare.hpp"

#include <algorithm>

#include "sim/model/phrases.hpp"
#include "sim/run/run.hpp"

namespace ticksim {

std::vector<MeshComparison> compare_strategies(Scenario scenario) {
    IdVector<MeshId, MeshComparison> all;
    for (const MeshDeclaration& mesh : scenario.meshes) {
        all.add({mesh.component, mesh.removal, {}});
    }
    for (const Removal removal : all_of_enum<Removal>()) {
        for (const MeshId mesh : scenario.meshes.ids()) {
            scenario.meshes[mesh].removal = removal;
        }
        for (const MeshState& state : final_meshes(scenario)) {
            StrategyResult result{removal, !has_faults(state), {}, state.cost};
            std::ranges::transform(state.lists, result.counts.begin(),
                                   [](const std::vector<InstanceId>& ids) { return ids.size(); });
            all[*scenario.ticks[state.mesh].mesh].results.push_back(result);
        }
    }
    std::vector<MeshComparison> in_play(all.begin(), all.end());
    std::erase_if(in_play, [](const MeshComparison& mesh) { return mesh.results.empty(); });
    return in_play;
}

}  // namespace ticksim
