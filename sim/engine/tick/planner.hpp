#pragma once

#include <map>
#include <span>
#include <utility>
#include <vector>

#include "sim/engine/tick/prerequisites.hpp"
#include "sim/engine/tick/task_queue.hpp"
#include "sim/engine/tick/tick_registry.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/reasons.hpp"

namespace ticksim {

// Walks from each tick function to its prerequisites, depth first, and finds the cycles (T4). Each
// function is visited at most once a frame, and its visit ends after those of its prerequisites:
// if A depends on B, visiting A gives B, A. That is the order in which they are planned.
class PrerequisiteWalker {
public:
    enum class Progress : std::uint8_t { Unvisited, UnderWay, Ended, Disabled };

    PrerequisiteWalker(const Scenario& scenario, const TickRegistry& registry,
                       const Prerequisites& prerequisites);

    void grow_to(std::size_t tick_count) { progress_.grow_to(tick_count); }
    void begin_frame(std::vector<CycleRecord>& cycles);

    // `functions` must all be enabled. Returns the new visits of enabled functions, as they ended.
    std::span<const ObjectId> visit(std::span<const ObjectId> functions);

    // All visits of enabled functions in this frame, as they ended.
    std::span<const ObjectId> ended() const { return ended_; }
    Progress progress_of(ObjectId id) const { return progress_[id]; }
    void forget(ObjectId id) { progress_[id] = Progress::Unvisited; }

private:
    // A visit under way. They are kept here and not on the call stack, which a long chain would
    // burst.
    struct OpenVisit {
        ObjectId tick{};
        std::uint32_t next_edge = 0;
    };

    void walk(ObjectId root);

    const TickRegistry& registry_;
    const Prerequisites& prerequisites_;

    IdVector<ObjectId, Progress> progress_;
    std::vector<OpenVisit> path_;  // All but the innermost.
    std::vector<ObjectId> ended_;
    std::vector<ObjectId> disabled_;

    std::vector<CycleRecord>* cycles_ = nullptr;
};

// Gives each ready tick function a task, with its group and its end group (T4). A function that
// waits for one in PostPhysics moves to PostPhysics, whatever its own group is.
//
// Whether a function or its prerequisite is cooling is as good as random, so the inner loops count
// and select where they could branch: each wrong guess would stall the processor.
class Planner {
public:
    Planner(const Scenario& scenario, const TickRegistry& registry,
            const Prerequisites& prerequisites, TaskQueue& tasks, ReasonRecorder& recorder);

    void grow_to(std::size_t tick_count) {
        plans_.grow_to(tick_count, Plan{});
        walker_.grow_to(tick_count);
    }

    void begin_frame(std::vector<CycleRecord>& cycles);

    // Plans these, which must all be enabled, and the prerequisites that they lead to.
    void visit(std::span<const ObjectId> functions, TickGroup earliest_open);

    bool has_visited(ObjectId id) const {
        return walker_.progress_of(id) != PrerequisiteWalker::Progress::Unvisited;
    }

    // For one that is unregistered in mid-frame: nothing visited later waits for its task.
    void forget(ObjectId id);

    // The same for one that may register again in this frame, and then has the task that it had.
    void set_aside(ObjectId id) { set_aside_[id] = std::exchange(plans_[id], Plan{}); }
    void take_back(ObjectId id);

private:
    // A function without a task keeps these defaults, which hold no dependant back.
    struct Plan {
        TaskId task = TaskQueue::kNoTask;
        TickGroup group = TickGroup::PrePhysics;
        TickGroup end_group = TickGroup::PrePhysics;
        bool is_recorded = false;
    };

    bool has_task(ObjectId id) const { return registry_[id].state != TickState::Cooling; }
    Plan groups_for(ObjectId id, TickGroup earliest_open) const;
    void add_tasks(std::span<const ObjectId> functions, TickGroup earliest_open);
    EdgeOutcome outcome_of(ObjectId prerequisite) const;
    void record_visit(ObjectId id, TickGroup earliest_open);

    const TickRegistry& registry_;
    const Prerequisites& prerequisites_;
    TaskQueue& tasks_;
    ReasonRecorder& recorder_;
    PrerequisiteWalker walker_;
    bool inherits_end_groups_;

    IdVector<ObjectId, Plan> plans_;
    std::map<ObjectId, Plan> set_aside_;
    std::vector<ObjectId> with_tasks_;
    std::vector<EdgeReason> edge_reasons_;
};

}  // namespace ticksim
