#include "sim/engine/tick/planner.hpp"

#include <algorithm>

#include "sim/model/groups.hpp"

namespace ticksim {

Planner::Planner(const Scenario& scenario, const TickRegistry& registry,
                 const Prerequisites& prerequisites, TaskQueue& tasks)
    : registry_(registry),
      prerequisites_(prerequisites),
      tasks_(tasks),
      walker_(scenario, registry, prerequisites),
      plans_(scenario.ticks.size(), Plan{}) {}

void Planner::begin_frame(std::vector<CycleRecord>& cycles, Reasons* reasons) {
    for (const TickId id : walker_.ended()) {
        plans_[id] = Plan{};
    }
    walker_.begin_frame(cycles);
    tasks_.clear();
    reasons_ = reasons;
}

void Planner::forget(TickId id) {
    walker_.forget(id);
    plans_[id] = Plan{};
}

inline TickGroup Planner::group_of(TickId id, TickGroup earliest_open) const {
    TickGroup earliest = earliest_open;
    for (std::uint32_t edge = 0; edge < prerequisites_.count(id); ++edge) {
        earliest = std::max(earliest, plans_[prerequisites_.at(id, edge)].group);
    }
    return start_group(registry_[id].group, earliest);
}

void Planner::add_tasks(std::span<const TickId> functions, TickGroup earliest_open) {
    for (const TickId id : functions) {
        const TickFunction& function = registry_[id];
        const TickGroup group = group_of(id, earliest_open);
        const TaskId start = TaskQueue::start_of(group, end_group(group, function.end_group));
        const std::uint32_t edges = prerequisites_.count(id);
        const TaskId task = tasks_.add(id, std::max(edges, 1U));
        if (edges == 0) {
            tasks_.add_call(start, task, group, function.high_priority);
        }
        for (std::uint32_t edge = 0; edge < edges; ++edge) {
            // For an edge that it does not wait on, the group's start makes the call.
            const Plan plan = plans_[prerequisites_.at(id, edge)];
            const TaskId in_group = plan.group == group ? plan.task : TaskQueue::kNoTask;
            tasks_.add_call(tasks_.awaits_turn(in_group, group) ? in_group : start, task, group,
                            function.high_priority);
        }
        plans_[id].task = task;
        plans_[id].group = group;
    }
}

void Planner::visit(std::span<const TickId> functions, TickGroup earliest_open) {
    const std::span<const TickId> visited = walker_.visit(functions);
    if (reasons_ != nullptr) {
        for (const TickId id : visited) {
            note_visit(id, earliest_open);
            if (has_task(id)) {
                add_tasks({&id, 1}, earliest_open);
            }
        }
        return;
    }
    with_tasks_.resize(std::max(with_tasks_.size(), visited.size()));
    std::size_t count = 0;
    for (const TickId id : visited) {
        with_tasks_[count] = id;
        count += static_cast<std::size_t>(has_task(id));
    }
    add_tasks(std::span(with_tasks_).first(count), earliest_open);
}

EdgeOutcome Planner::outcome_of(TickId prerequisite) const {
    const PrerequisiteWalker::Progress progress = walker_.progress_of(prerequisite);
    if (progress != PrerequisiteWalker::Progress::Ended) {
        return progress == PrerequisiteWalker::Progress::Disabled ? EdgeOutcome::Disabled
                                                                  : EdgeOutcome::NotRegistered;
    }
    const Plan& plan = plans_[prerequisite];
    if (!plan.is_noted) {
        return EdgeOutcome::ClosedCycle;  // Its visit ends after this one.
    }
    if (plan.task == TaskQueue::kNoTask) {
        return EdgeOutcome::Cooling;
    }
    return tasks_.awaits_turn(plan.task, plan.group) ? EdgeOutcome::Waited
                                                     : EdgeOutcome::AlreadyDone;
}

void Planner::note_visit(TickId id, TickGroup earliest_open) {
    edge_reasons_.clear();
    for (const Edge& edge : prerequisites_.of(id)) {
        edge_reasons_.push_back({edge, outcome_of(edge.prerequisite)});
    }
    reasons_->visits.push_back({.tick = id,
                                .edges = reasons_->edges.add(edge_reasons_),
                                .own_group = registry_[id].group,
                                .own_end_group = registry_[id].end_group,
                                .earliest_open = earliest_open,
                                .group = group_of(id, earliest_open),
                                .has_task = has_task(id),
                                .turns_before = reasons_->turns.size()});
    plans_[id].is_noted = true;
}

}  // namespace ticksim
