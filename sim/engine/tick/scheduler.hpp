#pragma once

#include <span>
#include <utility>
#include <vector>

#include "sim/engine/tick/luck.hpp"
#include "sim/engine/tick/planner.hpp"

namespace ticksim {

// Decides which tick functions get a turn, in which group and in which order: the engine's tick
// task manager. It runs none of them. The World does, like this:
//
//     scheduler.plan_frame(delta, cycles);
//     for (each group) {
//         run(scheduler.release(group));  // Events in those ticks may enable other functions,
//         scheduler.plan_late(next);      // which are then planned into the groups that are left.
//     }
class Scheduler {
public:
    Scheduler(const Scenario& scenario, Luck& luck, ReasonRecorder& recorder);

    // For registering and enabling.
    TickRegistry& registry() { return registry_; }
    const TickRegistry& registry() const { return registry_; }
    Prerequisites& all_prerequisites() { return prerequisites_; }
    std::span<const Edge> prerequisites(ObjectId id) const { return prerequisites_.of(id); }

    void unregister(ObjectId id);

    // Makes a part of a newly spawned actor as the scenario declares it.
    void reset(ObjectId id);

    // Each says whether anything changed.
    bool disable(ObjectId id);
    bool run_mesh_code(ObjectId mesh);  // What a skeletal mesh does first in its tick (T10).
    bool set_interval(ObjectId id, Seconds interval, bool restart);
    bool set_group(ObjectId id, TickGroup group);
    bool set_end_group(ObjectId id, TickGroup group);
    bool set_when_paused(ObjectId id, bool when_paused);
    bool set_high_priority(ObjectId id, bool high_priority);
    bool remove_prerequisite(ObjectId id, ObjectId prerequisite);

    // Returns why the prerequisite was not added, if it was not (T2).
    std::optional<Ignored> add_prerequisite(ObjectId id, const Edge& edge);

    // Plans the functions that are enabled now (T4), and adds the cycles it meets to `cycles`.
    void plan_frame(Seconds delta, std::vector<CycleRecord>& cycles);

    // In place of plan_frame(), if nothing has been changed since the last one. Says whether the
    // last frame's turns and deltas are this one's too.
    bool repeat_frame(Seconds delta) {
        return !luck_.is_shuffled() && registry_.repeat_frame(delta);
    }

    // Plans those that have been enabled since (T6). Says whether there were any.
    bool plan_late(TickGroup earliest_open);

    // The turns of a group, in order.
    std::span<const ObjectId> release(TickGroup group) { return tasks_.release(group, luck_); }

    // The turns of a paused frame, in order (T8).
    std::span<const ObjectId> plan_paused_frame(Seconds delta);

    // For Frame::new_edges. The first notes the list that a new actor's function starts with.
    void note_new_function(ObjectId id);
    std::vector<EdgeRecord> take_new_edges() { return std::exchange(new_edges_, {}); }

private:
    std::span<const ObjectId> shuffled(std::span<const ObjectId> functions);

    const Scenario& scenario_;
    Luck& luck_;
    ReasonRecorder& recorder_;
    TickRegistry registry_;
    Prerequisites prerequisites_;
    TaskQueue tasks_;
    Planner planner_;
    std::vector<ObjectId> shuffled_;
    std::vector<EdgeRecord> new_edges_;
};

}  // namespace ticksim
