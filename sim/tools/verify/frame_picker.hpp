#pragma once

#include <vector>

#include "sim/tools/verify/capture.hpp"
#include "sim/tools/verify/name_matcher.hpp"

namespace ticksim::enginelog {

// A capture's frames, one for each frame number. Every world logs its own, as the editor's does
// beside the game's, and the scenario is taken to be of the one in which it knows the most ticks.
class FramePicker {
public:
    FramePicker(ByteSource& log, NameMatcher& matcher) : reader_(log), matcher_(matcher) {}

    // Null at the end, and valid until the next call. After the first, a frame may be cut short.
    // Throws LogError, also if the log turns out to have no whole frame.
    const LoggedFrame* next();

    // Of what it passed over.
    std::vector<Remark> warnings() const;

private:
    struct Passed {
        LineNumber first = 0;
        std::uint64_t count = 0;

        void add(const LoggedFrame& frame) { first = count++ == 0 ? frame.line : first; }
    };

    bool pick();
    std::size_t count_known(const LoggedFrame& frame);

    CaptureReader reader_;
    NameMatcher& matcher_;
    LoggedFrame picked_;
    LoggedFrame ahead_;
    bool has_ahead_ = false;
    bool has_begun_ = false;
    std::size_t known_elsewhere_ = 0;  // Of the ticks in the latest frame of a lesser world.
    Passed cut_short_;
    Passed of_other_worlds_;
};

}  // namespace ticksim::enginelog
