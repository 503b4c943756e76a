#include "sim/engine/world/timekeeper.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/warnings.hpp"

namespace ticksim {
namespace {

constexpr Seconds kShortestFrame{0.0005F};
constexpr Seconds kLongestFrame{0.4F};
constexpr Dilation kLeastDilation{0.0001F};
constexpr Dilation kGreatestDilation{20};

}  // namespace

Timekeeper::Timekeeper(const Scenario& scenario, Diagnostics& diagnostics)
    : scenario_(scenario), diagnostics_(diagnostics) {
    set_dilation(scenario.time_dilation, scenario.time_dilation_place);
}

bool Timekeeper::set_dilation(Dilation dilation, SourceOffset place) {
    const Dilation clamped = std::clamp(dilation, kLeastDilation, kGreatestDilation);
    if (clamped != dilation) {
        diagnostics_.warn(
            Warning::ClampedDilation, place,
            fmt::format("a global time dilation of {} is clamped to {}", dilation, clamped),
            fmt::format("the engine keeps it between {} and {}", kLeastDilation,
                        kGreatestDilation));
    }
    return std::exchange(dilation_, clamped) != clamped;
}

void Timekeeper::apply_declared_pauses(FrameNumber frame) {
    const std::vector<FrameRange>& pauses = scenario_.pauses;
    if (next_pause_ < pauses.size() && pauses[next_pause_].to < frame) {
        paused_ = false;
        ++next_pause_;
    }
    if (next_pause_ < pauses.size() && pauses[next_pause_].from == frame) {
        paused_ = true;
    }
}

void Timekeeper::start_frame(Frame& frame) {
    const std::vector<Seconds>& raw_deltas = scenario_.raw_deltas;
    const Seconds wanted =
        raw_deltas[static_cast<std::size_t>(frame.number - 1) % raw_deltas.size()] * dilation_;
    clocks_.delta = std::clamp(wanted, kShortestFrame * dilation_, kLongestFrame * dilation_);
    if (clocks_.delta != wanted &&
        !diagnostics_.has_warned(Warning::ClampedDelta, scenario_.raw_deltas_place)) {
        diagnostics_.warn(
            Warning::ClampedDelta, scenario_.raw_deltas_place,
            fmt::format("in frame {} a delta of {} s is clamped to {} s", frame.number, wanted,
                        clocks_.delta),
            fmt::format("the engine keeps a frame between {} and {} s, times the dilation",
                        kShortestFrame, kLongestFrame));
    }
    clocks_.unpaused = clocks_.unpaused + clocks_.delta;
    if (!paused_) {
        clocks_.game = clocks_.game + clocks_.delta;
    }
    frame.time = clocks_.game;
    frame.delta = clocks_.delta;
    frame.paused = paused_;
}

}  // namespace ticksim
