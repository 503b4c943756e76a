#include "sim/judge/shuffle.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "sim/base/text.hpp"
#include "sim/expect/expectations.hpp"
#include "sim/run/run.hpp"

namespace ticksim {
namespace {

// Ascending, since the order of the array is no part of the promise.
using SurvivorsByMesh = std::map<TickId, std::vector<InstanceId>>;

SurvivorsByMesh survivors_of(std::vector<MeshState> meshes) {
    SurvivorsByMesh survivors;
    for (MeshState& mesh : meshes) {
        std::ranges::sort(survivors[mesh.mesh] = std::move(mesh[MeshList::Survivors]));
    }
    return survivors;
}

std::string those_only_in(const std::vector<InstanceId>& ids, const std::vector<InstanceId>& others,
                          std::string_view fate) {
    std::vector<InstanceId> rest;
    std::ranges::set_difference(ids, others, std::back_inserter(rest));
    return rest.empty() ? "" : fmt::format("; {}: {}", fate, listed(rest));
}

void compare_survivors(const Scenario& scenario, SurvivorsByMesh& usual, SurvivorsByMesh shuffled,
                       std::vector<Diagnostic>& changes) {
    std::set<SourceOffset> reported;  // The copies of an actor give one.
    for (const MeshDeclaration& mesh : scenario.meshes) {
        const std::vector<InstanceId>& before = usual[mesh.component];
        const std::vector<InstanceId>& after = shuffled[mesh.component];
        if (before != after && reported.insert(mesh.place).second) {
            changes.push_back({.place = mesh.place,
                               .message = fmt::format(
                                   "the survivors of {} change{}{}", scenario.names[mesh.component],
                                   those_only_in(before, after, "now gone"),
                                   those_only_in(after, before, "now surviving"))});
        }
    }
}

}  // namespace

std::optional<ShuffleFailure> try_shuffles(const Scenario& scenario, std::uint64_t seeds) {
    SurvivorsByMesh usual = survivors_of(final_meshes(scenario));
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        const std::string under = fmt::format("with shuffle seed {}, ", seed);
        Expectations expectations(scenario, true);
        std::vector<MeshState> meshes;
        try {
            meshes =
                Run(scenario, {.observers = {&expectations}, .luck = Luck(seed)}).finish().meshes();
        } catch (const ScenarioError& error) {
            const Diagnostic cause = error.diagnostic();
            throw ScenarioError(cause.place, under + cause.message, cause.help);
        }
        std::vector<Diagnostic> changes = expectations.failures();
        compare_survivors(scenario, usual, survivors_of(std::move(meshes)), changes);
        for (Diagnostic& change : changes) {
            change.message.insert(0, under);
            change.help += fmt::format("{}'ticksim run --shuffle {}' shows that order",
                                       change.help.empty() ? "" : "; ", seed);
        }
        if (!changes.empty()) {
            return ShuffleFailure{seed, std::move(changes)};
        }
    }
    return std::nullopt;
}

}  // namespace ticksim
