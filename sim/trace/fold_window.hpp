#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "sim/model/frame.hpp"

namespace ticksim {

// The ticks of the last few frames that a folded trace wrote in full. A later frame with the same
// ticks says {"same_as": N} in their place. The writer and the reader each keep one, in step.
class FoldWindow {
public:
    static constexpr std::size_t kFrames = 16;

    struct Entry {
        FrameNumber frame = 0;
        std::vector<TickRecord> ticks;
    };

    // A frame without ticks is not kept: its own spelling is shorter than a reference.
    void keep(const Frame& frame) {
        if (frame.ticks.empty()) {
            return;
        }
        if (entries_.size() == kFrames) {
            entries_.pop_back();
        }
        entries_.push_front({frame.number, frame.ticks});
    }

    // The newest entry whose `member` is `wanted`, or null.
    template <class T>
    const Entry* find(T Entry::*member, const T& wanted) const {
        const auto found = std::ranges::find(entries_, wanted, member);
        return found == entries_.end() ? nullptr : &*found;
    }

private:
    std::deque<Entry> entries_;
};

}  // namespace ticksim
