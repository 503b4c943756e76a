#pragma once

#include "sim/base/diagnostics.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// The pause, the global dilation and the clocks (T1).
class Timekeeper {
public:
    Timekeeper(const Scenario& scenario, Diagnostics& diagnostics);

    // Each says whether anything changed. A change acts from the next start_frame().
    bool set_paused(bool paused) { return std::exchange(paused_, paused) != paused; }
    bool set_dilation(Dilation dilation, SourceOffset place);

    void apply_declared_pauses(FrameNumber frame);

    // Moves the clocks on, and fills in the frame's time, delta and pause.
    void start_frame(Frame& frame);

    const Clocks& clocks() const { return clocks_; }

private:
    const Scenario& scenario_;
    Diagnostics& diagnostics_;
    Clocks clocks_;
    Dilation dilation_;
    bool paused_ = false;
    std::size_t next_pause_ = 0;
};

}  // namespace ticksim
