#pragma once

#include <cstdint>

#include "sim/judge/lint/checks.hpp"

namespace ticksim {

// Gives each `stale-read` and `order-by-luck` of a finished run its help. A mend is offered only
// if the scenario, run again with it, loses the finding and gains no other. Failing that, the help
// is the `allow` entry that accepts the finding. `work` is what the run cost.
void advise_on_conflicts(LintContext& context, std::uint64_t work);

}  // namespace ticksim
