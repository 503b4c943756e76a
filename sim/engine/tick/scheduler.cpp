#include "sim/engine/tick/scheduler.hpp"

#include "sim/model/spawning.hpp"

namespace ticksim {

Scheduler::Scheduler(const Scenario& scenario, Luck& luck, ReasonRecorder& recorder)
    : scenario_(scenario),
      luck_(luck),
      recorder_(recorder),
      registry_(scenario, recorder),
      prerequisites_(scenario),
      planner_(scenario, registry_, prerequisites_, tasks_, recorder) {}

void Scheduler::unregister(ObjectId id) {
    registry_.unregister(id, TickState::Destroyed);
    planner_.forget(id);
}

void Scheduler::reset(ObjectId id) {
    registry_.reset(id);
    prerequisites_.reset(id);
    planner_.grow_to(scenario_.ticks.size());
}

// A skeletal mesh takes its cloth with it (T10).
bool Scheduler::disable(ObjectId id) {
    const bool changed = registry_.disable(id);
    const std::optional<ObjectId> cloth = cloth_of(scenario_, id);
    if (!cloth || !registry_[*cloth].is_registered()) {
        return changed;
    }
    registry_.unregister(*cloth, TickState::MeshDisabled);
    planner_.set_aside(*cloth);
    return true;
}

bool Scheduler::run_mesh_code(ObjectId mesh) {
    recorder_.set_cause({.kind = Cause::Kind::EngineCode, .by = mesh});
    const bool changed = set_end_group(mesh, end_group_of_mesh(scenario_.ticks[mesh]));
    const std::optional<ObjectId> cloth = cloth_of(scenario_, mesh);
    if (!cloth || registry_[*cloth].state != TickState::MeshDisabled) {
        return changed;
    }
    planner_.take_back(*cloth);
    registry_.register_again(*cloth);
    return true;
}

bool Scheduler::set_interval(ObjectId id, Seconds interval, bool restart) {
    const bool changed = recorder_.change_if(
        std::exchange(registry_[id].interval, interval) != interval, ChangeKind::IntervalSet, id);
    return (restart && registry_.restart_cooldown(id)) || changed;
}

bool Scheduler::set_group(ObjectId id, TickGroup group) {
    return recorder_.change_if(std::exchange(registry_[id].group, group) != group,
                               ChangeKind::GroupSet, id);
}

bool Scheduler::set_end_group(ObjectId id, TickGroup group) {
    return recorder_.change_if(std::exchange(registry_[id].end_group, group) != group,
                               ChangeKind::EndGroupSet, id);
}

bool Scheduler::set_when_paused(ObjectId id, bool when_paused) {
    return recorder_.change_if(std::exchange(registry_[id].when_paused, when_paused) != when_paused,
                               ChangeKind::WhenPausedSet, id);
}

bool Scheduler::set_high_priority(ObjectId id, bool high_priority) {
    // A template stands in for a spawned parent that is gone.
    const auto is_destroyed = [&](ObjectId other) {
        return registry_[other].state == TickState::Destroyed ||
               is_template(scenario_, *scenario_.ticks[other].actor);
    };
    const bool changed = registry_[id].high_priority != high_priority;
    for (std::vector<ObjectId> pending{id}; !pending.empty();) {
        const ObjectId next = pending.back();
        pending.pop_back();
        // It spreads to the prerequisites, but not past one that has the value already or
        // is destroyed (T7).
        if (std::exchange(registry_[next].high_priority, high_priority) != high_priority) {
            recorder_.change(ChangeKind::PrioritySet, next);
            for (const Edge& edge : prerequisites_.of(next)) {
                if (!is_destroyed(edge.prerequisite)) {
                    pending.push_back(edge.prerequisite);
                }
            }
        }
    }
    return changed;
}

std::optional<Ignored> Scheduler::add_prerequisite(ObjectId id, const Edge& edge) {
    if (!can_link(scenario_, id, edge.prerequisite)) {
        return Ignored::CannotTick;
    }
    if (!prerequisites_.add(id, edge)) {
        return Ignored::NoChange;
    }
    recorder_.change(ChangeKind::PrerequisiteAdded, id, edge);
    new_edges_.push_back({id, edge.prerequisite});
    return std::nullopt;
}

void Scheduler::note_new_function(ObjectId id) {
    for (const Edge& edge : prerequisites_.of(id)) {
        new_edges_.push_back({id, edge.prerequisite});
    }
}

bool Scheduler::remove_prerequisite(ObjectId id, ObjectId prerequisite) {
    return recorder_.change_if(prerequisites_.remove(id, prerequisite),
                               ChangeKind::PrerequisiteRemoved, id, {prerequisite});
}

// A shuffle changes the order of visits only. Cooldowns are posted in the order given, so that a
// shuffle by itself never moves a tick to another frame.
std::span<const ObjectId> Scheduler::shuffled(std::span<const ObjectId> functions) {
    if (!luck_.is_shuffled()) {
        return functions;
    }
    shuffled_.assign(functions.begin(), functions.end());
    luck_.arrange<ObjectId>(shuffled_);
    return shuffled_;
}

void Scheduler::plan_frame(Seconds delta, std::vector<CycleRecord>& cycles) {
    const std::span<const ObjectId> functions = registry_.begin_frame(delta);
    planner_.begin_frame(cycles);
    planner_.visit(shuffled(functions), TickGroup::PrePhysics);
    registry_.post_cooldowns(delta);
}

bool Scheduler::plan_late(TickGroup earliest_open) {
    const std::vector<ObjectId> late = registry_.take_late();
    for (const ObjectId id : late) {
        if (planner_.has_visited(id)) {
            recorder_.skip(id, SkipReason::AlreadyPlanned);
        }
    }
    planner_.visit(shuffled(late), earliest_open);
    for (const ObjectId id : late) {
        registry_.post_if_on_interval(id);
    }
    return !late.empty();
}

std::span<const ObjectId> Scheduler::plan_paused_frame(Seconds delta) {
    return shuffled(registry_.begin_paused_frame(delta));
}

}  // namespace ticksim
