#pragma once

#include <vector>

#include "sim/explain/explanation.hpp"
#include "sim/model/frame_set.hpp"

namespace ticksim {

// Groups the frames of a run by what happened in them, so that 600 frames read as a few paragraphs:
//
//     Radar does not tick on frames 2-3, 5-6, because it is cooling. In frame 2:
//       its interval is 0.05 s (line 3)
class ExplanationGroups {
public:
    // What happened, in words that fit every frame of the group.
    struct Headline {
        std::string what;  // "Radar does not tick"
        std::string why;   // ", because it is cooling"

        bool operator==(const Headline&) const = default;
    };

    // Returns the group's index. `details` is called only for a group's first frame.
    template <class Details>
    std::size_t add(const Headline& headline, FrameNumber frame, Details details) {
        std::size_t index = 0;
        while (index < groups_.size() && groups_[index].headline != headline) {
            ++index;
        }
        if (index == groups_.size()) {
            groups_.push_back({headline, {}, details()});
        }
        groups_[index].frames.add(frame);
        return index;
    }

    std::size_t size() const { return groups_.size(); }
    void add_detail(std::size_t group, std::string line) {
        groups_[group].details.push_back(std::move(line));
    }
    Explanation lines(const FrameClock& clock) const;

private:
    struct Group {
        Headline headline;
        FrameSet frames;
        Explanation details;
    };

    std::vector<Group> groups_;
};

}  // namespace ticksim
