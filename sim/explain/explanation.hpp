#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/engine/world/world.hpp"
#include "sim/model/frame_set.hpp"
#include "sim/order/dependencies.hpp"
#include "sim/order/frame_view.hpp"

namespace ticksim {

// Lines for people. They hold users' names as they were written.
using Explanation = std::vector<std::string>;

// A frame that has just run, with its reasons recorded.
struct FrameContext {
    FrameView& view;
    const Dependencies& dependencies;
    const World& world;

    const Frame& frame() const { return view.frame(); }
};

// "the spawn on line 9, inside the tick of Player in frame 2".
std::string describe_cause(const Scenario& scenario, const Cause& cause, FrameNumber frame);
std::string describe_cause(const Scenario& scenario, const EventRecord& event, FrameNumber frame);

// The cycle that a function is on, link by link, or nothing.
Explanation describe_cycle(const Scenario& scenario, const Dependencies& dependencies,
                           ObjectId tick);

// The waits that moved a function out of its own group, link by link, or nothing.
Explanation describe_move(const Scenario& scenario, const Dependencies& dependencies,
                          ObjectId tick);

void append_lines(Explanation& lines, const Explanation& more, std::string_view indent = "");

}  // namespace ticksim
