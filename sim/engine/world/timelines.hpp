#pragma once

#include <unordered_map>
#include <utility>

#include "sim/engine/world/actors.hpp"

namespace ticksim {

// Blueprint's Timelines (C8). Each is a component that ticks for as long as it plays.
class Timelines {
public:
    Timelines(const Scenario& scenario, Components& components, ReasonRecorder& recorder)
        : scenario_(scenario), components_(components), recorder_(recorder) {}

    // Each says whether anything changed.
    bool play(ObjectId id, bool reverse, bool restart);
    bool stop(ObjectId id) { return std::exchange(state_of(id).is_playing, false); }

    // What it does first in its tick. Says whether it has finished.
    bool advance(ObjectId id, Seconds dt, Seconds raw_delta);

    bool is_playing(ObjectId id) { return state_of(id).is_playing; }

    // Records why the Finished event of a living actor's Timeline has not happened in this frame.
    void record_skip(ObjectId id);

    // Puts a destroyed actor's back as the scenario declares it.
    void reset(ObjectId id) { states_.erase(id); }

private:
    struct State {
        Seconds position;
        bool is_playing = false;
        bool is_reversed = false;

        bool operator==(const State&) const = default;
    };

    State& state_of(ObjectId id);

    const Scenario& scenario_;
    Components& components_;
    ReasonRecorder& recorder_;
    std::unordered_map<ObjectId, State> states_;
};

}  // namespace ticksim
