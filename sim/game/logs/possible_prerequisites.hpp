#pragma once

#include <map>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim::enginelog {

// For each tick function, all that it is declared to wait for or that an event can make it wait
// for. This stands in where the simulated frame has no record: for an interval that fell due only
// in the log, and after the game has diverged from the scenario.
class PossiblePrerequisites {
public:
    // `scenario` is that of a run which has yet to start, and which keeps all its actors.
    explicit PossiblePrerequisites(const Scenario& scenario);

    // Call it after each frame.
    void add_new_copies();

    // What is known of a copy that was added in the run is known of its class's template.
    ObjectId declared_for(ObjectId id) const;

    // All that a match may stand for so far, and the template for those that are to come.
    std::vector<ObjectId> reached_by(const Match& match) const;

    // The tick functions that the action can change when it is done to those.
    std::vector<ObjectId> functions_reached(Action action, const Match& match) const;

    std::vector<ObjectId> of(ObjectId id) const;
    bool can_change(ObjectId id) const { return can_change_[declared_for(id)]; }
    bool may_form_cycle() const { return may_form_cycle_; }

private:
    void add_those_of(const Event& event, LimitCounter& edges);

    const Scenario& scenario_;
    std::size_t ids_seen_ = 0;
    std::map<ObjectId, std::vector<ObjectId>> copies_;  // By the part of the template.
    IdVector<ObjectId, std::vector<Match>> added_;      // By events.
    IdVector<ObjectId, bool> can_change_;
    bool may_form_cycle_ = false;
};

// Whether the action adds or removes prerequisites.
bool changes_prerequisites(Action action);

}  // namespace ticksim::enginelog
