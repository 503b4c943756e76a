#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"
#include "sim/model/spawning.hpp"
#include "sim/order/access_index.hpp"
#include "sim/order/dependencies.hpp"
#include "sim/order/event_reach.hpp"
#include "sim/order/guarantees.hpp"

namespace ticksim {

// The latest frame of a run, with the indexes that answer questions about it: where something
// ticked, and which orders were guaranteed. Each index is built on first use, so a frame that
// nobody asks about costs nothing, and a thousand expectations share one.
// A position is an index into Frame::ticks.
class FrameView {
public:
    explicit FrameView(const Scenario& scenario) : scenario_(scenario) {}

    // Show it every frame, since one that repeats the last keeps its indexes.
    void show(const Frame& frame, const Reasons& reasons, const World& world);

    const Frame& frame() const { return *frame_; }

    // The positions at which the matches tick, ascending. For a large pool it costs what ticks.
    std::vector<std::uint32_t> ticks_of(Slice<Match> matches);

    // A position, or kNoIndex if it does not tick.
    std::uint32_t first_tick_of(ObjectId tick) {
        if (!ticks_are_indexed_) {
            index_ticks();
        }
        return first_tick_[tick];
    }

    // The next position of the same timer, which can fire many times in a frame, or kNoIndex.
    // Call first_tick_of() first.
    std::uint32_t next_tick_after(std::uint32_t position) const { return next_tick_[position]; }

    // Only for a frame whose reasons were noted.
    const Guarantees& guarantees() {
        if (!reasons_are_read_) {
            read_reasons();
        }
        return guarantees_;
    }
    const Dependencies& dependencies();

    // Ask for it in the first frame, since it follows the spawns only from then on.
    const AccessIndex& accesses();

private:
    void index_ticks();
    void read_reasons();

    const Scenario& scenario_;
    const Frame* frame_ = nullptr;
    const Reasons* reasons_ = nullptr;
    const World* world_ = nullptr;

    bool ticks_are_indexed_ = false;
    IdVector<ObjectId, std::uint32_t> first_tick_;
    std::vector<ObjectId> indexed_;
    std::vector<std::uint32_t> next_tick_;
    std::map<Slice<Match>, MatchLookup> lookups_;

    bool reasons_are_read_ = false;
    Guarantees guarantees_{0};
    SpawnPools spawn_pools_;
    bool visits_are_indexed_ = false;
    std::optional<Dependencies> dependencies_;
    std::optional<AccessIndex> accesses_;
};

}  // namespace ticksim
