#pragma once

#include <string>
#include <vector>

#include "sim/model/event.hpp"

namespace ticksim {

// The frames on which something held. It counts them all but lists only the first runs of them, so
// that memory does not grow with the number of frames.
class FrameSet {
public:
    static constexpr std::size_t kMostRanges = 100;

    FrameSet() = default;
    explicit FrameSet(FrameRange all)
        : ranges_{all}, count_(all.to - all.from + 1), last_(all.to) {}

    // In ascending order; a repeat is ignored.
    void add(FrameNumber frame);

    FrameNumber count() const { return count_; }
    const std::vector<FrameRange>& ranges() const { return ranges_; }

    // "frame 2", "frames 1-3, 7", "frames 1, 3, 5, 7, 9, 11, 13, 15 and 22 more" or "no frame".
    std::string describe() const;

private:
    std::vector<FrameRange> ranges_;
    FrameNumber count_ = 0;
    FrameNumber last_ = 0;
};

}  // namespace ticksim
