#pragma once

#include <map>
#include <string>

#include "sim/run/run.hpp"
#include "sim/trace/summary/summary.hpp"

namespace ticksim {

// How long a pause or a change of time dilation lasted on the player's wristwatch, over all the
// times that it happened. It starts and ends with a frame, so it depends on the frame rate.
struct RealDurations {
    std::uint64_t count = 0;
    RealTime shortest;
    RealTime longest;
    RealTime total;
};

struct RunSummary {
    Summary summary;  // Sorted by name.
    Names names;
    std::map<std::string, RealDurations> durations;  // By label: "pause", "time dilation 0.05".
    RunReport report;
};

// Runs the scenario, and sums up what its `record` selects. Memory does not grow with the run.
RunSummary summarize(const Scenario& scenario, RunOptions options = {});

}  // namespace ticksim
