#pragma once

#include <optional>
#include <string>

#include "cli/system/command_line.hpp"
#include "sim/load/load_options.hpp"

namespace ticksim::cli {

// The options that every command that runs a scenario shares, as they were typed.
struct ScenarioOptions {
    std::optional<std::string> variant;
    // Each of these replaces a setting of the scenario's.
    std::optional<std::string> frames;
    std::optional<std::string> duration;
    std::optional<std::string> fps;
    std::optional<std::string> engine;

    bool changes_the_run() const { return frames || duration || fps || engine; }
};

void add_scenario_options(Subcommand& command, ScenarioOptions& options);

// For a command that has found no scenario to judge, and so must not pass.
Problem nothing_selected(const ScenarioOptions& options);

// Throws a Problem that names the option, if one is bad.
LoadOptions parse_scenario_options(const ScenarioOptions& options);

}  // namespace ticksim::cli
