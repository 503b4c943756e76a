#pragma once

#include <map>
#include <vector>

#include "sim/run/run.hpp"

namespace ticksim {

struct RunReport {
    std::vector<Diagnostic> warnings;
    std::vector<Diagnostic> failed_expectations;
    // By the place of an expectation: the frame in which it failed, if it belongs to one.
    std::map<SourceOffset, FrameNumber> failure_frames;
};

// Plays the scenario once, with its expectations beside the observers in `options`.
RunReport judge(const Scenario& scenario, RunOptions options = {});

}  // namespace ticksim
