#include "sim/judge/verdict.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/judge/expect/expectations.hpp"
#include "sim/judge/lint/lint.hpp"
#include "sim/run/run.hpp"

namespace ticksim {

RunReport judge(Run& run, LintOptions lint_options) {
    const Scenario& scenario = run.scenario();
    const bool is_shuffled = run.is_shuffled();
    lint_options.is_quick = is_shuffled || (lint_options.is_quick && !scenario.expects_findings());
    lint_options.tries_mends = lint_options.tries_mends && !is_shuffled;

    Expectations expectations(scenario, is_shuffled);
    Lint checks(run, lint_options);
    run.watch(expectations).watch(checks).finish();

    RunReport report{checks.take_findings(), expectations.failures(),
                     expectations.failure_frames()};
    if (!lint_options.is_quick) {
        report.lines_in_use = checks.lines_in_use();
    }
    if (!is_shuffled) {
        std::ranges::move(checks.failed_expectations(),
                          std::back_inserter(report.failed_expectations));
        std::ranges::stable_sort(report.failed_expectations, {}, &Diagnostic::place);
    }
    return report;
}

namespace {

struct MeshSurvivors {
    SourceOffset place{};
    std::vector<InstanceId>
        ids;  // Ascending, since the order of the array is no part of the promise.
};

// By name, since a spawned actor's ids differ from run to run.
using SurvivorsByMesh = std::map<std::string, MeshSurvivors>;

SurvivorsByMesh survivors_of(const Run& run) {
    const Scenario& scenario = run.scenario();
    SurvivorsByMesh survivors;
    for (const MeshState& mesh : run.meshes()) {
        MeshSurvivors& own = survivors[scenario.names[mesh.mesh]];
        own = {scenario.meshes[*scenario.ticks[mesh.mesh].mesh].place, mesh[MeshList::Survivors]};
        std::ranges::sort(own.ids);
    }
    return survivors;
}

std::string those_only_in(const std::vector<InstanceId>& ids, const std::vector<InstanceId>& others,
                          std::string_view fate) {
    const std::vector<InstanceId> rest = only_in_first(ids, others);
    return rest.empty() ? "" : fmt::format("; {}: {}", fate, listed(rest));
}

void compare_survivors(SurvivorsByMesh usual, SurvivorsByMesh shuffled,
                       std::vector<Diagnostic>& changes) {
    for (const auto& [name, mesh] : shuffled) {
        usual.try_emplace(name, MeshSurvivors{mesh.place});
    }
    std::set<SourceOffset> reported;  // The copies of an actor give one.
    for (const auto& [name, before] : usual) {
        const std::vector<InstanceId>& after = shuffled[name].ids;
        if (before.ids != after && reported.insert(before.place).second) {
            changes.push_back(
                {.place = before.place,
                 .message = fmt::format("the survivors of {} change{}{}", name,
                                        those_only_in(before.ids, after, "now gone"),
                                        those_only_in(after, before.ids, "now surviving"))});
        }
    }
}

}  // namespace

std::optional<ShuffleFailure> try_shuffles(const Scenario& scenario, std::uint64_t seeds) {
    const SurvivorsByMesh usual = survivors_of(Run(scenario).finish());
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        const std::string under = fmt::format("with shuffle seed {}, ", seed);
        Run run(scenario, Luck(seed));
        Expectations expectations(run.scenario(), true);
        try {
            run.watch(expectations).finish();
        } catch (const ScenarioError& error) {
            const Diagnostic cause = error.diagnostic();
            throw ScenarioError(cause.place, under + cause.message, cause.help);
        }
        std::vector<Diagnostic> changes = expectations.failures();
        compare_survivors(usual, survivors_of(run), changes);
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
