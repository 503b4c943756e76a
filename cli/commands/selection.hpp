#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/model/scenario.hpp"

// The options that pick part of a run to show. Each throws a Problem if it picks nothing.
namespace ticksim::cli {

// `--frame`: a frame's number, or a time such as "12s" for the first frame that starts then or
// later.
FrameNumber chosen_frame(const std::string& typed, const Scenario& scenario);

// `--window`: "100-200" with both frames included, or "12s-15s" for the frames that start from the
// one time and before the other. It is cut off at the end of the run.
FrameRange frames_in_window(const std::string& typed, const Scenario& scenario);

// `--only`: what the patterns match and can tick, as a new list of the scenario; none if there is
// no pattern. Call it before the run.
std::optional<Slice<Match>> ticks_matching(const std::vector<std::string>& patterns,
                                           Scenario& scenario);

}  // namespace ticksim::cli
