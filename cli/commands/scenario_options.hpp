#pragma once

#include <optional>
#include <string>

#include "cli/system/command_line.hpp"

namespace ticksim::cli {

// The options that every command that runs a scenario shares, as they were typed. Each replaces a
// setting of the scenario's.
struct ScenarioOptions {
    std::optional<std::string> frames;
    std::optional<std::string> fps;
};

void add_scenario_options(Subcommand& command, ScenarioOptions& options);

}  // namespace ticksim::cli
