#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/judge/lint/access_conflict.hpp"
#include "sim/judge/lint/lint.hpp"

namespace ticksim {

// Gives each `stale-read` and `order-by-luck` of a finished run its help. A mend is offered only
// if the scenario, run again with it, loses the finding and gains no other. Failing that, the help
// is the `allow` entry that accepts the finding. `work` is what the run cost.
void advise_on_conflicts(LintContext& context, std::uint64_t work);

// A change to a scenario that might cure a `stale-read` or an `order-by-luck`, both as advice and
// as the edits that following the advice would make.
struct OrderMend {
    std::string advice;   // "give Camera 'depends_on: Player'"
    std::string attempt;  // "making Camera wait for Player", to say why it is not advised.

    std::vector<std::pair<ObjectId, std::vector<ObjectId>>> added_dependencies;  // Dependant first.
    std::optional<SourceOffset> removed_dependency;
    std::vector<ObjectId> regrouped;
    TickGroup group{};

    void apply(Scenario& scenario) const;
};

// The smallest change comes first. None removes an edge that the engine adds.
std::vector<OrderMend> possible_mends(const Scenario& scenario, const AccessConflict& conflict);

}  // namespace ticksim
