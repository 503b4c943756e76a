#pragma once

#include "sim/tools/lint/lint_run.hpp"

namespace ticksim {

// Gives each `stale-read` and `order-by-luck` of a finished run its help. A mend is offered only
// if the scenario, run again with it, loses the finding and gains no other. Failing that, the help
// is the `allow` entry that accepts the finding.
void advise_on_conflicts(const Scenario& scenario, const LintSettings& settings, Mends mends,
                         LintRun& run);

}  // namespace ticksim
