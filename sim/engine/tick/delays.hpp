#pragma once

#include <functional>
#include <unordered_map>

#include "sim/engine/tick/luck.hpp"
#include "sim/engine/tick/reason_recorder.hpp"
#include "sim/engine/tick/sparse_array.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// Blueprint's Delay nodes: the engine's latent action manager.
//
// An actor or component that has started a delay is *listed*. Its delays count down once a frame:
// right after its own tick if it ticks, and otherwise in the Latent step. So a delay of 0 that an
// actor starts in its tick resumes in the same frame, before the next actor ticks.
class Delays {
public:
    // Runs what follows a Delay node. It may start delays and destroy actors.
    using Resume = std::function<void(ObjectId delay)>;

    Delays(const Scenario& scenario, Luck& luck, ReasonRecorder& recorder)
        : scenario_(scenario), luck_(luck), recorder_(recorder) {}

    void begin_frame(FrameNumber frame) { frame_ = frame; }

    // Says whether anything changed.
    bool start(ObjectId delay);

    // For an actor or component that is destroyed. Its delays never resume.
    void abandon(ObjectId owner);

    bool has_any_listed() const { return !owners_.empty(); }
    bool is_listed(ObjectId owner) const { return owners_.contains(owner); }

    // Counts a listed owner's delays down, unless that has been done in this frame.
    void update(ObjectId owner, Seconds delta, const Resume& resume);

    void run_latent_step(Seconds delta, const Resume& resume);

    // Records why a delay of a living actor has not resumed in this frame.
    void record_skip(ObjectId delay, bool game_is_paused);

private:
    struct Owner {
        SparseArray<ObjectId> waiting;
        FrameNumber last_update = 0;
        bool is_destroyed = false;
    };

    void run_latent_slot(std::uint32_t slot, Seconds delta, const Resume& resume);

    const Scenario& scenario_;
    Luck& luck_;
    ReasonRecorder& recorder_;
    FrameNumber frame_ = 0;
    SparseArray<ObjectId> listed_;
    std::unordered_map<ObjectId, Owner> owners_;       // Those that are listed.
    std::unordered_map<ObjectId, Seconds> time_left_;  // Of the delays that are waiting.
};

}  // namespace ticksim
