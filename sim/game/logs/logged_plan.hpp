#pragma once

#include <span>
#include <vector>

#include "sim/game/logs/unverifiable_ticks.hpp"
#include "sim/order/guaranteed_constraints.hpp"

namespace ticksim::enginelog {

// How the engine must have planned a logged frame, if the scenario describes the game.
//
// The simulated frame's own guarantees will not do, because other intervals may have fallen due in
// the log, and each brings its waits and moves its dependants to later groups. So this writes down
// the Reasons of the logged frame, with the log's ticks, groups and end groups and the scenario's
// prerequisites, and asks sim/order what those guarantee (T11).
class LoggedPlan {
public:
    struct Wait {
        ObjectId prerequisite{};
        bool is_guaranteed = false;  // Otherwise the engine may have waited or not.
    };

    LoggedPlan(const Scenario& scenario, const ExpectedFrame& expected, const MatchedFrame& matched,
               const PossiblePrerequisites& possible, const UnverifiableTicks& unverifiable);

    // To be called for each frame, once the constructor's arguments have read it.
    void rebuild();

    // Whether it is in the log, and the scenario says how it was planned.
    bool can_judge(ObjectId id) const;

    // These two are for logged ticks. The waits hold until the next call.
    std::span<const Wait> waits_of(ObjectId id);
    TickGroup latest_end(ObjectId id) const { return constraints_.latest_end[visit_of_[id]]; }

private:
    void add_visit(ObjectId id);
    void list_edges(ObjectId id);
    void add_edge(ObjectId prerequisite, EdgeOutcome outcome);

    const Scenario& scenario_;
    const ExpectedFrame& expected_;
    const MatchedFrame& matched_;
    const PossiblePrerequisites& possible_;
    const UnverifiableTicks& unverifiable_;

    Reasons reasons_;
    IdVector<ObjectId, std::uint32_t> visit_of_;
    GuaranteedConstraints constraints_;
    std::vector<EdgeReason> edges_;
    std::vector<Wait> waits_;
};

}  // namespace ticksim::enginelog
