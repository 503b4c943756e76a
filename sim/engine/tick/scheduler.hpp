#pragma once

#include <span>
#include <vector>

#include "sim/engine/tick/luck.hpp"
#include "sim/engine/tick/planner.hpp"

namespace ticksim {

// Decides which tick functions get a turn, in which group and in which order. It runs none of
// them: the world does, and tells it what their events change.
class Scheduler {
public:
    Scheduler(const Scenario& scenario, Luck& luck);

    const TickRegistry& registry() const { return registry_; }

    void register_function(TickId id);
    void unregister(TickId id);

    // Each says whether anything changed.
    bool enable(TickId id);
    bool disable(TickId id) { return registry_.disable(id); }
    bool set_interval(TickId id, Seconds interval, bool restart);
    bool set_group(TickId id, TickGroup group);
    bool set_when_paused(TickId id, bool when_paused);
    bool set_high_priority(TickId id, bool high_priority);
    bool add_prerequisite(TickId id, const Edge& edge) { return prerequisites_.add(id, edge); }
    bool remove_prerequisite(TickId id, TickId other) { return prerequisites_.remove(id, other); }

    // T4. `reasons` may be null.
    void plan_frame(Seconds delta, std::vector<CycleRecord>& cycles, Reasons* reasons);

    // In place of plan_frame(), if nothing has been changed since the last one. Says whether the
    // last frame's turns and deltas are this one's too.
    bool repeat_frame(Seconds delta) {
        return !luck_.is_shuffled() && registry_.repeat_frame(delta);
    }

    // T6. Says whether any function was late.
    bool plan_late(TickGroup earliest_open);

    // T6. Those still late when the frame ends get no task.
    void postpone_late();

    std::span<const TickId> release(TickGroup group) { return tasks_.release(group, luck_); }

    // T8.
    std::span<const TickId> plan_paused_frame(Seconds delta);

    Seconds run(TickId id, const Clocks& clocks) { return registry_.run(id, clocks); }
    std::vector<Cycle> take_new_cycles() { return planner_.take_new_cycles(); }

private:
    std::span<const TickId> arrange(std::span<const TickId> first, std::span<const TickId> second);

    const Scenario& scenario_;
    Luck& luck_;
    TickRegistry registry_;
    Prerequisites prerequisites_;
    TaskQueue tasks_;
    Planner planner_;
    std::vector<TickId> arranged_;
    Reasons* reasons_ = nullptr;  // Set only while functions that join are late.
};

}  // namespace ticksim
