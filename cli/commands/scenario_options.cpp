#include "cli/commands/scenario_options.hpp"

namespace ticksim::cli {

void add_scenario_options(Subcommand& command, ScenarioOptions& options) {
    command.option("--frames", options.frames, "Run so many frames, whatever the scenario says")
        .value_name("N");
    command.option("--fps", options.fps, "Run at this frame rate, whatever the scenario says")
        .value_name("N");
}

}  // namespace ticksim::cli
