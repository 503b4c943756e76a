#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/order/frame_view.hpp"

// What the judges of `tick` and `actors` expectations share.
namespace ticksim {

// Guards a claim that something ticks against passing for want of ticks. Each name given outright
// must itself tick, and of a subject made of patterns, anything must.
class NeverTickedGuard {
public:
    explicit NeverTickedGuard(const Subject& subject) : subject_(subject), silent_(subject.named) {}

    // `places` are the subject's ticks in this frame.
    void note(FrameView& view, const std::vector<std::uint32_t>& places);

    // What should have ticked and has not.
    std::optional<std::string> absentee(const Names& names) const;

private:
    const Subject& subject_;
    std::vector<ObjectId> silent_;
    bool has_any_ticked_ = false;
};

// " in frame 3", " from frame 3 to frame 9", " from frame 3 on", or nothing for the whole run.
std::string describe_window(FrameRange window, const FrameClock& clock);

}  // namespace ticksim
