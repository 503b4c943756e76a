#pragma once

#include <unordered_map>

#include "sim/engine/tick/scheduler.hpp"

namespace ticksim {

// Activating, attaching and possessing. The scheduler knows nothing of these: each keeps a little
// state of its own here, and enables a tick or edits a list of prerequisites as the engine does.
// Each action returns why it did nothing, if so.
class Components {
public:
    Components(const Scenario& scenario, Scheduler& scheduler, ReasonRecorder& recorder)
        : scenario_(scenario), scheduler_(scheduler), recorder_(recorder) {}

    bool is_active(ObjectId component) const;
    std::optional<Ignored> set_active(ObjectId component, bool active);

    std::optional<Ignored> attach(ObjectId component, ObjectId parent, SourceOffset place);
    std::optional<Ignored> detach(ObjectId component);

    // A pawn and its controller go by the ids of their own ticks.
    std::optional<Ignored> possess(ObjectId pawn, ObjectId controller, SourceOffset place);
    std::optional<Ignored> unpossess(ObjectId pawn);

    // Puts a part of a destroyed actor back as the scenario declares it.
    void reset(ObjectId id) {
        active_.erase(id);
        parents_.erase(id);
    }

    // Call it before the ids of destroyed actors are used again. A child that detaches from a
    // destroyed parent still removes a prerequisite, which reorders the rest of its list. So the
    // parent stays in that list, under the id of its class's template, which never ticks.
    void forget_parents(const IdVector<ObjectId, bool>& is_gone);

private:
    // A component's attach parent, or a pawn's controller.
    std::optional<ObjectId>& parent_of(ObjectId id);

    const Scenario& scenario_;
    Scheduler& scheduler_;
    ReasonRecorder& recorder_;

    // Only what events have touched. The rest is as the scenario declares it.
    std::unordered_map<ObjectId, bool> active_;
    std::unordered_map<ObjectId, std::optional<ObjectId>> parents_;
};

}  // namespace ticksim
