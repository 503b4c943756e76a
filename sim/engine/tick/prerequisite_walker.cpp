#include "sim/engine/tick/prerequisite_walker.hpp"

#include <algorithm>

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

}  // namespace ticksim
