#include "sim/tick/planner.hpp"

#include <algorithm>

#include "sim/model/groups.hpp"

namespace ticksim {

Planner::Planner(const Scenario& scenario, const Roster& roster, const Prerequisites& prerequisites,
                 TaskQueue& tasks)
    : roster_(roster),
      prerequisites_(prerequisites),
      tasks_(tasks),
      marks_(scenario.ticks.size()) {}

void Planner::begin_frame(std::vector<CycleRecord>& cycles, Reasons* reasons) {
    ++frame_;
    tasks_.clear();
    cycles_ = &cycles;
    reasons_ = reasons;
}

void Planner::visit(std::span<const TickId> functions, TickGroup earliest_open) {
    for (const TickId id : functions) {
        if (marks_[id].frame != frame_) {
            open(id);
        }
        while (!path_.empty()) {
            OpenVisit& visit = path_.back();
            const std::span<const Edge> edges = prerequisites_.of(visit.tick);
            if (visit.next_edge < edges.size()) {
                follow(visit.tick, edges[visit.next_edge++]);
            } else {
                close(visit.tick, earliest_open);
                path_.pop_back();
            }
        }
    }
}

void Planner::open(TickId id) {
    // The visit of a disabled function still counts: it cannot tick in the frame that enables it.
    if (!roster_[id].is_enabled()) {
        marks_[id] = {frame_, 0, Progress::Disabled};
        return;
    }
    marks_[id] = {frame_, static_cast<std::uint32_t>(path_.size()), Progress::UnderWay};
    path_.push_back({.tick = id});
}

void Planner::follow(TickId dependant, const Edge& edge) {
    if (roster_[edge.prerequisite].standing == Standing::Unregistered) {
        return;
    }
    const Mark& mark = marks_[edge.prerequisite];
    if (mark.frame != frame_) {
        open(edge.prerequisite);
    } else if (mark.progress == Progress::UnderWay) {
        note_cycle(dependant, edge);
    }
}

EdgeOutcome Planner::outcome_of(const Edge& edge) const {
    if (roster_[edge.prerequisite].standing == Standing::Unregistered) {
        return EdgeOutcome::NotRegistered;
    }
    const Mark& mark = marks_[edge.prerequisite];
    switch (mark.progress) {
        case Progress::UnderWay:
            return EdgeOutcome::ClosedCycle;
        case Progress::Disabled:
            return EdgeOutcome::Disabled;
        case Progress::NoTask:
            return EdgeOutcome::Cooling;
        case Progress::HasTask:
            break;
    }
    return tasks_.has_had_turn(TaskId{mark.index}) ? EdgeOutcome::AlreadyDone : EdgeOutcome::Waited;
}

void Planner::close(TickId id, TickGroup earliest_open) {
    TickGroup earliest = earliest_open;
    awaited_.clear();
    for (const Edge& edge : prerequisites_.of(id)) {
        if (outcome_of(edge) == EdgeOutcome::Waited) {
            awaited_.push_back(TaskId{marks_[edge.prerequisite].index});
            earliest = std::max(earliest, tasks_.group_of(awaited_.back()));
        }
    }
    const TickFunction& function = roster_[id];
    const TickGroup group = start_group(function.group, earliest);
    const bool has_task = function.standing != Standing::Cooling;
    if (reasons_ != nullptr) {
        note_visit(id, earliest_open, group, has_task);
    }
    if (!has_task) {
        marks_[id].progress = Progress::NoTask;
        return;
    }
    const TaskId task =
        tasks_.add(id, group, end_group(group, function.end_group), function.high_priority);
    for (const TaskId prerequisite : awaited_) {
        tasks_.make_wait(task, prerequisite);
    }
    marks_[id] = {frame_, index_of(task), Progress::HasTask};
}

void Planner::note_visit(TickId id, TickGroup earliest_open, TickGroup group, bool has_task) {
    edge_reasons_.clear();
    for (const Edge& edge : prerequisites_.of(id)) {
        edge_reasons_.push_back({edge, outcome_of(edge)});
    }
    reasons_->visits.push_back({.tick = id,
                                .edges = reasons_->edges.add(edge_reasons_),
                                .own_group = roster_[id].group,
                                .own_end_group = roster_[id].end_group,
                                .earliest_open = earliest_open,
                                .group = group,
                                .has_task = has_task,
                                .turns_before = reasons_->turns.size()});
}

void Planner::note_cycle(TickId dependant, const Edge& edge) {
    cycles_->push_back({dependant, edge.prerequisite});
    if (!cycle_places_.insert(edge.place).second) {
        return;
    }
    std::size_t depth = marks_[edge.prerequisite].index;
    Cycle cycle{.start = dependant, .edges = {edge}, .length = path_.size() - depth};
    for (; cycle.edges.size() < std::min(cycle.length, Cycle::kMostEdgesKept); ++depth) {
        cycle.edges.push_back(prerequisites_.of(path_[depth].tick)[path_[depth].next_edge - 1]);
    }
    new_cycles_.push_back(std::move(cycle));
}

}  // namespace ticksim
