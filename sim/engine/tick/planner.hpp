#pragma once

#include <vector>

#include "sim/engine/tick/prerequisite_walker.hpp"
#include "sim/engine/tick/task_queue.hpp"
#include "sim/model/reasons.hpp"

namespace ticksim {

// Gives each visited function its group and its task (T4).
//
// Whether a function or its prerequisite is cooling is as good as random, so this counts and
// selects where it could branch: a wrong guess would stall the processor on each cache miss.
class Planner {
public:
    Planner(const Scenario& scenario, const TickRegistry& registry,
            const Prerequisites& prerequisites, TaskQueue& tasks);

    // `reasons` may be null, and then nothing is noted.
    void begin_frame(std::vector<CycleRecord>& cycles, Reasons* reasons);
    // `functions` must all be enabled.
    void visit(std::span<const TickId> functions, TickGroup earliest_open);

    // For one that is unregistered in mid-frame: nothing visited later waits for its task.
    void forget(TickId id);

    std::vector<Cycle> take_new_cycles() { return walker_.take_new_cycles(); }

private:
    // One without a task keeps the first two as they are here, which holds nobody back.
    struct Plan {
        TaskId task = TaskQueue::kNoTask;
        TickGroup group = TickGroup::PrePhysics;
        bool is_noted = false;
    };

    bool has_task(TickId id) const { return registry_[id].state != TickState::Cooling; }
    TickGroup group_of(TickId id, TickGroup earliest_open) const;
    void add_tasks(std::span<const TickId> functions, TickGroup earliest_open);
    EdgeOutcome outcome_of(TickId prerequisite) const;
    void note_visit(TickId id, TickGroup earliest_open);

    const TickRegistry& registry_;
    const Prerequisites& prerequisites_;
    TaskQueue& tasks_;
    PrerequisiteWalker walker_;
    Reasons* reasons_ = nullptr;

    IdVector<TickId, Plan> plans_;
    std::vector<TickId> with_tasks_;
    std::vector<EdgeReason> edge_reasons_;
};

}  // namespace ticksim
