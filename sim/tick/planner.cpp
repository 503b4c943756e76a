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
            walk(id, earliest_open);
        }
    }
}

inline Planner::OpenVisit Planner::open(TickId id) {
    marks_[id] = {frame_, static_cast<std::uint32_t>(path_.size()), Progress::UnderWay};
    return {id};
}

inline void Planner::walk(TickId root, TickGroup earliest_open) {
    for (OpenVisit visit = open(root);;) {
        while (visit.next_edge != prerequisites_.count(visit.tick)) {
            const TickId prerequisite = prerequisites_.at(visit.tick, visit.next_edge++);
            Mark& mark = marks_[prerequisite];
            if (mark.frame == frame_) {
                if (mark.progress == Progress::UnderWay) {
                    note_cycle(visit.tick, prerequisites_.of(visit.tick)[visit.next_edge - 1]);
                }
            } else if (roster_[prerequisite].is_enabled()) {
                path_.push_back(visit);
                visit = open(prerequisite);
            } else if (roster_[prerequisite].standing == Standing::Disabled) {
                // This visit counts too: it cannot tick in the frame that enables it.
                mark = {frame_, 0, Progress::Disabled};
            }
        }
        close(visit.tick, earliest_open);
        if (path_.empty()) {
            return;
        }
        visit = path_.back();
        path_.pop_back();
    }
}

inline EdgeOutcome Planner::outcome_of(TickId prerequisite) const {
    const Mark& mark = marks_[prerequisite];
    if (mark.frame != frame_) {
        return EdgeOutcome::NotRegistered;
    }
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
    return tasks_.has_had_turn(TaskId{mark.index}, mark.group) ? EdgeOutcome::AlreadyDone
                                                               : EdgeOutcome::Waited;
}

inline void Planner::close(TickId id, TickGroup earliest_open) {
    const TickFunction& function = roster_[id];
    const bool has_task = function.standing != Standing::Cooling;
    if (!has_task && reasons_ == nullptr) {
        marks_[id].progress = Progress::NoTask;
        return;
    }
    // Only the waits within its own group need a call, so a later group drops those found so far.
    TickGroup group = start_group(function.group, earliest_open);
    awaited_.clear();
    for (std::uint32_t edge = 0; edge < prerequisites_.count(id); ++edge) {
        const TickId prerequisite = prerequisites_.at(id, edge);
        if (outcome_of(prerequisite) == EdgeOutcome::Waited) {
            const Mark& mark = marks_[prerequisite];
            if (mark.group > group) {
                group = start_group(function.group, mark.group);
                awaited_.clear();
            }
            if (mark.group == group) {
                awaited_.push_back(TaskId{mark.index});
            }
        }
    }
    if (reasons_ != nullptr) {
        note_visit(id, earliest_open, group, has_task);
    }
    const TaskId task = has_task ? tasks_.add(id, group, end_group(group, function.end_group),
                                              function.high_priority, awaited_)
                                 : TaskId{};
    marks_[id] = {frame_, index_of(task), has_task ? Progress::HasTask : Progress::NoTask, group};
}

void Planner::note_visit(TickId id, TickGroup earliest_open, TickGroup group, bool has_task) {
    edge_reasons_.clear();
    for (const Edge& edge : prerequisites_.of(id)) {
        edge_reasons_.push_back({edge, outcome_of(edge.prerequisite)});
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
    Cycle cycle{.start = dependant, .edges = {edge}, .length = path_.size() + 1 - depth};
    for (; cycle.edges.size() < std::min(cycle.length, Cycle::kMostEdgesKept); ++depth) {
        cycle.edges.push_back(prerequisites_.of(path_[depth].tick)[path_[depth].next_edge - 1]);
    }
    new_cycles_.push_back(std::move(cycle));
}

}  // namespace ticksim
