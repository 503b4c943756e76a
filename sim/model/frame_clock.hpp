#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/base/source.hpp"
#include "sim/model/ids.hpp"
#include "sim/model/time.hpp"

namespace ticksim {

// Seconds as on the player's wristwatch: no pause, dilation or clamp changes them.
struct RealTime {
    double seconds = 0;

    auto operator<=>(const RealTime&) const = default;
    friend RealTime operator+(RealTime a, RealTime b) { return {a.seconds + b.seconds}; }
    friend RealTime operator-(RealTime a, RealTime b) { return {a.seconds - b.seconds}; }
};

// Two times that are no further apart than this are the same time.
inline constexpr RealTime kTimeTolerance{1e-6};

// What a key that counts frames holds: `30` is frames, and `0.5s` is a time.
using FramesOrTime = std::variant<FrameNumber, RealTime>;

// Scales each frame's raw delta by a random factor within 1 - amount to 1 + amount.
struct Jitter {
    double amount = 0;
    std::uint64_t seed = 1;
};

// How long each frame is and when it starts, in real time. Frame 1 starts at 0, and each frame
// starts one raw delta after the one before. At 50 fps with a hitch of 0.1 s in frame 2, frames 1
// to 4 start at 0, 0.02, 0.12 and 0.14, so frame_at(0.05 s) is 3.
//
// It answers for any frame from 1 up, past the end of the run too, without a list of all frames.
class FrameClock {
public:
    FrameClock() : FrameClock({RealTime{1.0 / 60}}, {}) {}

    // `deltas` repeats. `place` is the line or the option that gave it.
    FrameClock(std::vector<RealTime> deltas, SourceOffset place);

    // Jitters frames 1 to `last`, which must cover the run. Call it before add_hitch().
    void add_jitter(Jitter jitter, FrameNumber last);

    // Makes `frame` so long. Call it in ascending order of frames.
    void add_hitch(FrameNumber frame, RealTime length, SourceOffset place);

    // What the engine is handed, before dilation and the clamp, and the line that says so.
    Seconds raw_delta(FrameNumber frame) const;
    SourceOffset place_of_delta(FrameNumber frame) const;

    // The raw delta, if it is the same in every frame.
    std::optional<Seconds> steady_delta() const;

    // Without jitter and hitches.
    RealTime longest_listed_delta() const;

    RealTime start_of(FrameNumber frame) const;

    // The first frame that starts at or after `time`.
    FrameNumber frame_at(RealTime time) const;

    // The first frame that starts `wait` or more after `frame` did; `frame` itself for no wait.
    FrameNumber frame_after(FrameNumber frame, FramesOrTime wait) const;

    // Whether the scenario gives any moment in seconds, so that messages should too.
    bool uses_seconds() const { return uses_seconds_; }
    void note_use_of_seconds() { uses_seconds_ = true; }

    // "frame 721", or "frame 721 (12 s)" if the scenario uses seconds.
    std::string describe(FrameNumber frame) const;

private:
    struct Hitch {
        FrameNumber frame = 1;
        RealTime length;
        RealTime total_delay;  // How much later this hitch and those before it make later frames.
        SourceOffset place{};
    };

    const Hitch* hitch_in(FrameNumber frame) const;
    RealTime listed_delta(FrameNumber frame) const;
    RealTime jitter_in(FrameNumber frame) const;
    RealTime jitter_before(FrameNumber frame) const;

    std::vector<RealTime> deltas_;
    std::vector<RealTime> delta_sums_;  // Of the first 0, 1, 2 ... and all of deltas_.
    SourceOffset place_{};
    Jitter jitter_;
    FrameNumber last_jittered_ = 0;
    std::vector<RealTime> jitter_sums_;  // Of the jitter in the first 0, 64, 128 ... frames.
    std::vector<Hitch> hitches_;
    bool uses_seconds_ = false;
};

// "12 s", "0.25 s".
std::string describe(RealTime time);

}  // namespace ticksim
