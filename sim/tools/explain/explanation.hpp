#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/model/frame_set.hpp"
#include "sim/model/world_state.hpp"
#include "sim/order/dependencies.hpp"
#include "sim/order/frame_view.hpp"

namespace ticksim {

// Lines for people. They hold users' names as they were written.
using Explanation = std::vector<std::string>;

// A frame that has just run, with its reasons noted.
struct Scene {
    FrameView& view;
    const Dependencies& dependencies;
    const WorldState& world;

    const Frame& frame() const { return view.frame(); }
};

// What happened in a frame, in words that fit every frame like it.
struct Gist {
    std::string what;  // "Brain does not tick"
    std::string why;   // ", because it is cooling"

    bool operator==(const Gist&) const = default;
};

// A run told as each thing that happened, on which frames, and in detail for the first of them.
class Story {
public:
    struct Chapter {
        Gist gist;
        FrameSet frames;
        Explanation details;
    };

    // Returns the chapter's number. `details` is called only for a new one.
    template <class Details>
    std::size_t note(const Gist& gist, FrameNumber frame, Details details) {
        std::size_t number = 0;
        while (number < chapters_.size() && chapters_[number].gist != gist) {
            ++number;
        }
        if (number == chapters_.size()) {
            chapters_.push_back({gist, {}, details()});
        }
        chapters_[number].frames.add(frame);
        return number;
    }

    std::size_t size() const { return chapters_.size(); }
    void append(std::size_t chapter, std::string line) {
        chapters_[chapter].details.push_back(std::move(line));
    }
    Explanation tell() const;

private:
    std::vector<Chapter> chapters_;
};

// "the event on line 9, in frame 2, inside the tick of Player".
std::string describe_cause(const Scenario& scenario, const EventRecord& event, FrameNumber frame);

// The cycle that a function is on, link by link, or nothing.
Explanation tell_cycle(const Scenario& scenario, const Dependencies& dependencies, TickId tick);

// The waits that moved a function out of its own group, link by link, or nothing.
Explanation tell_move(const Scenario& scenario, const Dependencies& dependencies, TickId tick);

void append_lines(Explanation& lines, const Explanation& more, std::string_view indent = "");

}  // namespace ticksim
