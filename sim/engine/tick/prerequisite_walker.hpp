#pragma once

#include <set>
#include <span>
#include <vector>

#include "sim/engine/tick/prerequisites.hpp"
#include "sim/engine/tick/tick_registry.hpp"
#include "sim/model/frame.hpp"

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

}  // namespace ticksim
