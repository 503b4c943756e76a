#include "sim/engine/world/world_time.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

constexpr Dilation kLeastDilation{0.0001F};
constexpr Dilation kGreatestDilation{20};

}  // namespace

WorldTime::WorldTime(const Scenario& scenario, ReasonRecorder& recorder, PlainFindings& findings)
    : scenario_(scenario),
      recorder_(recorder),
      findings_(findings),
      has_float_clocks_(rules_of(scenario.engine).has_float_clocks) {
    set_dilation(scenario.time_dilation, scenario.time_dilation_place);
}

bool WorldTime::set_paused(bool paused) {
    is_in_declared_pause_ = is_in_declared_pause_ && paused;
    return recorder_.change_if(std::exchange(paused_, paused) != paused,
                               paused ? ChangeKind::Paused : ChangeKind::Resumed, std::nullopt);
}

bool WorldTime::set_dilation(Dilation dilation, SourceOffset place) {
    const Dilation clamped = std::clamp(dilation, kLeastDilation, kGreatestDilation);
    if (clamped != dilation) {
        findings_.add(
            {FindingCode::DilationClamped,
             place,
             fmt::format("a global time dilation of {} is clamped to {}", dilation, clamped),
             fmt::format("the engine keeps it between {} and {}", kLeastDilation,
                         kGreatestDilation),
             {},
             frame_});
    }
    if (std::exchange(dilation_, clamped) == clamped) {
        return false;
    }
    recorder_.change(ChangeKind::GlobalDilationSet, std::nullopt, {}, clamped);
    return true;
}

void WorldTime::apply_declared_pauses(FrameNumber frame) {
    frame_ = frame;
    recorder_.set_cause({Cause::Kind::DeclaredPause});
    const std::vector<FrameRange>& pauses = scenario_.pauses;
    if (next_pause_ < pauses.size() && pauses[next_pause_].to < frame) {
        set_paused(false);
        ++next_pause_;
    }
    if (next_pause_ < pauses.size() && pauses[next_pause_].from == frame) {
        set_paused(true);
        is_in_declared_pause_ = true;
    }
}

void WorldTime::warn_of_clamp(FrameNumber frame, Seconds wanted) {
    const SourceOffset place = scenario_.clock.place_of_delta(frame);
    if (!findings_.has(FindingCode::DeltaClamped, place)) {
        findings_.add(
            {FindingCode::DeltaClamped,
             place,
             fmt::format("in {} a delta of {} s is clamped to {} s",
                         scenario_.clock.describe(frame), wanted, clocks_.delta),
             fmt::format("the engine keeps a frame between {} and {} s, times the dilation",
                         kShortestFrame, kLongestFrame),
             {},
             frame});
    }
}

void WorldTime::start_frame(Frame& frame) {
    clocks_.raw_delta = scenario_.clock.raw_delta(frame.number);
    const Seconds wanted = clocks_.raw_delta * dilation_;
    clocks_.delta = std::clamp(wanted, kShortestFrame * dilation_, kLongestFrame * dilation_);
    if (clocks_.delta != wanted) {
        warn_of_clamp(frame.number, wanted);
    }
    const auto advance = [this](Instant& clock) {
        clock = has_float_clocks_ ? as_float(clock + clocks_.delta) : clock + clocks_.delta;
    };
    advance(clocks_.unpaused);
    if (!paused_) {
        advance(clocks_.game);
    }
    frame.time = clocks_.game;
    frame.delta = clocks_.delta;
    frame.paused = paused_;
}

}  // namespace ticksim
