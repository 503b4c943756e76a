#include "sim/engine/world/timelines.hpp"

#include <algorithm>

#include "sim/engine/world/world_time.hpp"

namespace ticksim {

Timelines::State& Timelines::state_of(ObjectId id) {
    return states_.try_emplace(id, State{.is_playing = scenario_.ticks[id].timeline->autoplay})
        .first->second;
}

bool Timelines::play(ObjectId id, bool reverse, bool restart) {
    State& state = state_of(id);
    const Seconds start = reverse ? scenario_.ticks[id].timeline->length : Seconds{0};
    const State before = std::exchange(state, {restart ? start : state.position, true, reverse});
    return !components_.set_active(id, true) || state != before;
}

bool Timelines::advance(ObjectId id, Seconds dt, Seconds raw_delta) {
    const TimelineSettings& settings = *scenario_.ticks[id].timeline;
    State& state = state_of(id);
    // Nothing shows the position of one that loops.
    if (!state.is_playing || settings.loop) {
        return false;
    }
    const Seconds step =
        settings.ignore_time_dilation ? std::clamp(raw_delta, kShortestFrame, kLongestFrame) : dt;
    const Seconds position = state.is_reversed ? state.position - step : state.position + step;
    state.position = std::clamp(position, Seconds{0}, settings.length);
    state.is_playing = state.position == position;
    return !state.is_playing;
}

void Timelines::record_skip(ObjectId id) {
    const State& state = state_of(id);
    recorder_.skip(
        finished_of(id),
        state.is_playing ? SkipReason::TimelinePlaying : SkipReason::TimelineStopped,
        state.is_reversed ? state.position : scenario_.ticks[id].timeline->length - state.position);
}

}  // namespace ticksim
