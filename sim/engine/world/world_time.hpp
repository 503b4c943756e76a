#pragma once

#include "sim/base/diagnostics.hpp"
#include "sim/engine/tick/reason_recorder.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

inline constexpr Seconds kShortestFrame{0.0005F};
inline constexpr Seconds kLongestFrame{0.4F};

// The world's clocks, its pause and its global time dilation (T1).
class WorldTime {
public:
    WorldTime(const Scenario& scenario, ReasonRecorder& recorder, PlainFindings& findings);

    // Each says whether anything changed. A change acts from the next start_frame().
    bool set_paused(bool paused);
    bool set_dilation(Dilation dilation, SourceOffset place);

    bool is_paused() const { return paused_; }
    bool is_in_declared_pause() const { return is_in_declared_pause_; }
    Dilation dilation() const { return dilation_; }

    // Begins or ends the scenario's `pauses`.
    void apply_declared_pauses(FrameNumber frame);

    // Moves the clocks on, and fills in the frame's time, delta and pause.
    void start_frame(Frame& frame);

    const Clocks& clocks() const { return clocks_; }

private:
    void warn_of_clamp(FrameNumber frame, Seconds wanted);

    const Scenario& scenario_;
    ReasonRecorder& recorder_;
    PlainFindings& findings_;
    bool has_float_clocks_;
    Clocks clocks_;
    Dilation dilation_;
    bool paused_ = false;
    bool is_in_declared_pause_ = false;
    FrameNumber frame_ = 1;
    std::size_t next_pause_ = 0;
};

}  // namespace ticksim
