#include "sim/engine/tick/prerequisite_walker.hpp"

#include <algorithm>

namespace ticksim {

PrerequisiteWalker::PrerequisiteWalker(const Scenario& scenario, const TickRegistry& registry,
                                       const Prerequisites& prerequisites)
    : registry_(registry),
      prerequisites_(prerequisites),
      progress_(scenario.ticks.size()),
      depths_(scenario.ticks.size()) {}

void PrerequisiteWalker::begin_frame(std::vector<CycleRecord>& cycles) {
    for (std::vector<TickId>* visited : {&ended_, &disabled_}) {
        for (const TickId id : *visited) {
            forget(id);
        }
        visited->clear();
    }
    cycles_ = &cycles;
}

std::span<const TickId> PrerequisiteWalker::visit(std::span<const TickId> functions) {
    const std::size_t before = ended_.size();
    for (const TickId id : functions) {
        if (progress_[id] == Progress::Unvisited) {
            walk(id);
        }
    }
    return ended().subspan(before);
}

inline void PrerequisiteWalker::walk(TickId root) {
    progress_[root] = Progress::UnderWay;
    for (OpenVisit visit{root};;) {
        while (visit.next_edge != prerequisites_.count(visit.tick)) {
            const TickId prerequisite = prerequisites_.at(visit.tick, visit.next_edge++);
            Progress& progress = progress_[prerequisite];
            if (progress != Progress::Unvisited) {
                if (progress == Progress::UnderWay) {
                    note_cycle(visit);
                }
            } else if (registry_[prerequisite].is_enabled()) {
                progress = Progress::UnderWay;
                depths_[visit.tick] = static_cast<std::uint32_t>(path_.size());
                // Copied first, as a reference to `visit` would keep it out of the registers.
                path_.push_back({visit.tick, visit.next_edge});
                visit = {prerequisite};
            } else if (registry_[prerequisite].state == TickState::Disabled) {
                // This counts as its one visit, so enabling it later in the frame gives no tick.
                progress = Progress::Disabled;
                disabled_.push_back(TickId{prerequisite});
            }
        }
        progress_[visit.tick] = Progress::Ended;
        ended_.push_back(TickId{visit.tick});
        if (path_.empty()) {
            return;
        }
        visit = path_.back();
        path_.pop_back();
    }
}

const Edge& PrerequisiteWalker::last_edge_of(OpenVisit visit) const {
    return prerequisites_.of(visit.tick)[visit.next_edge - 1];
}

void PrerequisiteWalker::note_cycle(OpenVisit closing) {
    const Edge& edge = last_edge_of(closing);
    cycles_->push_back({closing.tick, edge.prerequisite});
    if (!cycle_places_.insert(edge.place).second) {
        return;
    }
    std::size_t depth =
        edge.prerequisite == closing.tick ? path_.size() : depths_[edge.prerequisite];
    Cycle cycle{.start = closing.tick, .edges = {edge}, .length = path_.size() + 1 - depth};
    for (; cycle.edges.size() < std::min(cycle.length, Cycle::kMostEdgesKept); ++depth) {
        cycle.edges.push_back(last_edge_of(path_[depth]));
    }
    new_cycles_.push_back(std::move(cycle));
}

}  // namespace ticksim
