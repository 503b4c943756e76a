#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/judge/lint/lint.hpp"
#include "sim/run/run.hpp"

namespace ticksim {

// All that ticksim knows to be wrong in one run.
struct RunReport {
    std::vector<Finding> findings;  // In file order, as the failures are.
    std::vector<Diagnostic> failed_expectations;

    // By the place of an expectation: the frame in which it failed, if it belongs to one.
    std::map<SourceOffset, FrameNumber> failure_frames;

    std::optional<std::set<SourceOffset>> lines_in_use;  // As Lint gives them, if it was not quick.
};

// For a command that is not about findings, and must not be slowed by them.
inline LintOptions quick(LintOptions options = {}) {
    options.is_quick = true;
    options.tries_mends = false;
    return options;
}

// Plays a run from its start to its end, with its expectations and lint beside its other observers.
// Lint judges the order of one game thread, so under a shuffle it is always quick, and `finding`
// expectations are not judged. Throws ScenarioError past a limit.
RunReport judge(Run& run, LintOptions lint_options = quick());

// The first shuffle that broke an expectation or changed a mesh's survivors.
struct ShuffleFailure {
    std::uint64_t seed = 0;
    std::vector<Diagnostic> changes;  // Each names the seed.
};

// Runs seeds 1 to `seeds` of a scenario whose expectations hold without a shuffle.
std::optional<ShuffleFailure> try_shuffles(const Scenario& scenario, std::uint64_t seeds);

}  // namespace ticksim
