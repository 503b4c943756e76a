#pragma once

#include <utility>
#include <vector>

#include "sim/game/logs/capture.hpp"
#include "sim/game/logs/name_matcher.hpp"

namespace ticksim::enginelog {

// Picks a capture's frames of the world that the scenario describes. Every world logs its own frame
// under the same number, as the editor's does beside the game's. The one with the most ticks that
// the scenario knows is picked, and of two that tie, the one that is being played.
class FramePicker {
public:
    FramePicker(ByteSource& log, NameMatcher& matcher) : reader_(log), matcher_(matcher) {}

    // Null at the end, and valid until the next call. After the first, a frame may be cut short.
    // Throws LogError, also if the log turns out to have no whole frame.
    const LoggedFrame* next();

    // About the frames that it passed over.
    std::vector<LogNote> warnings() const;

private:
    struct SkippedFrames {
        LineNumber first = 0;
        std::uint64_t count = 0;

        void add(const LoggedFrame& frame) { first = count++ == 0 ? frame.line : first; }
    };

    // How well a frame fits the scenario: how many of its ticks the scenario knows, and then
    // whether its world is being played. The greater fits better.
    using Fit = std::pair<std::size_t, bool>;

    bool pick();
    Fit fit_of(const LoggedFrame& frame);

    CaptureReader reader_;
    NameMatcher& matcher_;
    LoggedFrame picked_;
    LoggedFrame ahead_;
    bool has_ahead_ = false;
    bool has_begun_ = false;
    Fit other_world_fit_;  // Of the latest frame that lost to a better one.
    SkippedFrames cut_short_;
    SkippedFrames of_other_worlds_;
};

}  // namespace ticksim::enginelog
