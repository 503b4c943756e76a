#pragma once

#include <span>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim::enginelog {

// For each tick function, all that it is declared to wait for or that an event can make it wait
// for. This stands in where the simulated frame has no record: for an interval that fell due only
// in the log, and after the game has diverged from the scenario.
class PossiblePrerequisites {
public:
    explicit PossiblePrerequisites(const Scenario& scenario);

    std::span<const TickId> of(TickId id) const { return lists_[id]; }
    bool can_change(TickId id) const { return can_change_[id]; }
    bool may_form_cycle() const { return may_form_cycle_; }

private:
    void add_those_of(const Event& event, const Scenario& scenario, LimitCounter& edges);

    IdVector<TickId, std::vector<TickId>> lists_;
    IdVector<TickId, bool> can_change_;
    bool may_form_cycle_ = false;
};

// Whether the action adds or removes prerequisites.
bool changes_prerequisites(Action action);

// The tick functions that the action can change when it is done to `target`.
std::vector<TickId> functions_reached(const Scenario& scenario, Action action, TickId target);

}  // namespace ticksim::enginelog
