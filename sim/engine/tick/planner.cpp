#include "sim/engine/tick/planner.hpp"

#include <algorithm>

#include "sim/model/groups.hpp"

namespace ticksim {

PrerequisiteWalker::PrerequisiteWalker(const Scenario& scenario, const TickRegistry& registry,
                                       const Prerequisites& prerequisites)
    : registry_(registry), prerequisites_(prerequisites), progress_(scenario.ticks.size()) {}

void PrerequisiteWalker::begin_frame(std::vector<CycleRecord>& cycles) {
    for (std::vector<ObjectId>* visited : {&ended_, &disabled_}) {
        for (const ObjectId id : *visited) {
            forget(id);
        }
        visited->clear();
    }
    cycles_ = &cycles;
}

std::span<const ObjectId> PrerequisiteWalker::visit(std::span<const ObjectId> functions) {
    const std::size_t before = ended_.size();
    for (const ObjectId id : functions) {
        if (progress_[id] == Progress::Unvisited) {
            walk(id);
        }
    }
    return ended().subspan(before);
}

inline void PrerequisiteWalker::walk(ObjectId root) {
    progress_[root] = Progress::UnderWay;
    for (OpenVisit visit{root};;) {
        while (visit.next_edge != prerequisites_.count(visit.tick)) {
            const ObjectId prerequisite = prerequisites_.at(visit.tick, visit.next_edge++);
            Progress& progress = progress_[prerequisite];
            if (progress != Progress::Unvisited) {
                if (progress == Progress::UnderWay) {
                    cycles_->push_back({visit.tick, prerequisite});
                }
            } else if (registry_[prerequisite].is_enabled()) {
                progress = Progress::UnderWay;
                // Copied first, as a reference to `visit` would keep it out of the registers.
                path_.push_back({visit.tick, visit.next_edge});
                visit = {prerequisite};
            } else if (registry_[prerequisite].state == TickState::Disabled) {
                // This counts as its one visit, so enabling it later in the frame gives no tick.
                progress = Progress::Disabled;
                disabled_.push_back(ObjectId{prerequisite});
            }
        }
        progress_[visit.tick] = Progress::Ended;
        ended_.push_back(ObjectId{visit.tick});
        if (path_.empty()) {
            return;
        }
        visit = path_.back();
        path_.pop_back();
    }
}

Planner::Planner(const Scenario& scenario, const TickRegistry& registry,
                 const Prerequisites& prerequisites, TaskQueue& tasks, ReasonRecorder& recorder)
    : registry_(registry),
      prerequisites_(prerequisites),
      tasks_(tasks),
      recorder_(recorder),
      walker_(scenario, registry, prerequisites),
      inherits_end_groups_(rules_of(scenario.engine).inherits_end_groups),
      plans_(scenario.ticks.size(), Plan{}) {
    recorder.reasons().inherits_end_groups = inherits_end_groups_;
}

void Planner::begin_frame(std::vector<CycleRecord>& cycles) {
    for (const ObjectId id : walker_.ended()) {
        plans_[id] = Plan{};
    }
    walker_.begin_frame(cycles);
    tasks_.clear();
    set_aside_.clear();
}

void Planner::take_back(ObjectId id) {
    if (const auto entry = set_aside_.extract(id)) {
        plans_[id] = entry.mapped();
    }
}

void Planner::forget(ObjectId id) {
    walker_.forget(id);
    plans_[id] = Plan{};
}

inline Planner::Plan Planner::groups_for(ObjectId id, TickGroup earliest_open) const {
    TickGroup earliest = earliest_open;
    TickGroup inherited_end = TickGroup::PrePhysics;
    for (std::uint32_t edge = 0; edge < prerequisites_.count(id); ++edge) {
        const Plan& prerequisite = plans_[prerequisites_.at(id, edge)];
        earliest = std::max(earliest, prerequisite.group);
        // One whose group is over has had its turn, and is not waited for.
        const bool is_inherited = inherits_end_groups_ && prerequisite.group >= earliest_open;
        inherited_end =
            std::max(inherited_end, is_inherited ? prerequisite.end_group : TickGroup::PrePhysics);
    }
    const TickGroup group = start_group(registry_[id].group, earliest);
    return {.group = group,
            .end_group = end_group(group, std::max(registry_[id].end_group, inherited_end))};
}

void Planner::add_tasks(std::span<const ObjectId> functions, TickGroup earliest_open) {
    for (const ObjectId id : functions) {
        const bool high_priority = registry_[id].high_priority;
        const Plan groups = groups_for(id, earliest_open);
        const TickGroup group = groups.group;
        const TaskId start = TaskQueue::start_of(group, groups.end_group);
        const std::uint32_t edges = prerequisites_.count(id);
        const TaskId task = tasks_.add(id, std::max(edges, 1U));
        if (edges == 0) {
            tasks_.add_wait(task, start, group, high_priority);
        }
        for (std::uint32_t edge = 0; edge < edges; ++edge) {
            // A prerequisite that holds nothing back in this group counts as the group's start.
            const Plan plan = plans_[prerequisites_.at(id, edge)];
            const TaskId in_group = plan.group == group ? plan.task : TaskQueue::kNoTask;
            tasks_.add_wait(task, tasks_.awaits_turn(in_group, group) ? in_group : start, group,
                            high_priority);
        }
        plans_[id].task = task;
        plans_[id].group = group;
        plans_[id].end_group = groups.end_group;
    }
}

void Planner::visit(std::span<const ObjectId> functions, TickGroup earliest_open) {
    const std::span<const ObjectId> visited = walker_.visit(functions);
    if (recorder_.is_on()) {
        for (const ObjectId id : visited) {
            record_visit(id, earliest_open);
            if (has_task(id)) {
                add_tasks({&id, 1}, earliest_open);
            }
        }
        return;
    }
    // The same, but with the cooling functions sifted out first, which takes no branch.
    with_tasks_.resize(std::max(with_tasks_.size(), visited.size()));
    std::size_t count = 0;
    for (const ObjectId id : visited) {
        with_tasks_[count] = id;
        count += static_cast<std::size_t>(has_task(id));
    }
    add_tasks(std::span(with_tasks_).first(count), earliest_open);
}

EdgeOutcome Planner::outcome_of(ObjectId prerequisite) const {
    const PrerequisiteWalker::Progress progress = walker_.progress_of(prerequisite);
    if (progress != PrerequisiteWalker::Progress::Ended || set_aside_.contains(prerequisite)) {
        return progress == PrerequisiteWalker::Progress::Disabled ? EdgeOutcome::Disabled
                                                                  : EdgeOutcome::NotRegistered;
    }
    const Plan& plan = plans_[prerequisite];
    if (!plan.is_recorded) {
        return EdgeOutcome::ClosedCycle;  // Its visit ends after this one.
    }
    if (plan.task == TaskQueue::kNoTask) {
        return EdgeOutcome::Cooling;
    }
    return tasks_.awaits_turn(plan.task, plan.group) ? EdgeOutcome::Waited
                                                     : EdgeOutcome::AlreadyDone;
}

void Planner::record_visit(ObjectId id, TickGroup earliest_open) {
    edge_reasons_.clear();
    for (const Edge& edge : prerequisites_.of(id)) {
        edge_reasons_.push_back({edge, outcome_of(edge.prerequisite)});
    }
    const TickFunction& function = registry_[id];
    const Plan groups = groups_for(id, earliest_open);
    Reasons& reasons = recorder_.reasons();
    reasons.visits.push_back({.tick = id,
                              .edges = reasons.edges.add(edge_reasons_),
                              .own_group = function.group,
                              .own_end_group = function.end_group,
                              .earliest_open = earliest_open,
                              .group = groups.group,
                              .end_group = groups.end_group,
                              .has_task = has_task(id),
                              .high_priority = function.high_priority,
                              .was_due = has_task(id) && !registry_.holds_slot(id) &&
                                         earliest_open == TickGroup::PrePhysics,
                              .changes_before = recorder_.changes_so_far(),
                              .turns_before = reasons.turns.size()});
    plans_[id].is_recorded = true;
}

}  // namespace ticksim
