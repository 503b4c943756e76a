#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands/scenario_options.hpp"

namespace ticksim::cli {

// The arguments of `ticksim run`, as they were typed.
struct RunCommand {
    std::string file;
    ScenarioOptions scenario;
    std::string output = "-";
    std::string format = "json";
    std::optional<std::string> shuffle;
    std::optional<std::string> window;  // The frames to show.
    std::optional<std::string> frame;   // The frame of a graph.
    std::vector<std::string> only;      // Patterns of the names to show.
};

}  // namespace ticksim::cli
