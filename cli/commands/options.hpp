#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/system/command_line.hpp"
#include "sim/load/load_options.hpp"
#include "sim/model/scenario.hpp"

// The options that several commands share.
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

// The options that pick part of a run to show. Each throws a Problem if it picks nothing.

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
