#pragma once

#include <string>
#include <vector>

#include "cli/commands/scenario_options.hpp"
#include "cli/system/files.hpp"
#include "cli/system/problem.hpp"
#include "sim/load/load.hpp"

namespace ticksim::cli {

// A loaded scenario that knows its file, and so can place its diagnostics.
struct ScenarioFile {
    explicit ScenarioFile(const fs::path& path, const ScenarioOptions& options = {});

    std::vector<Message> locate_all(const std::vector<Diagnostic>& diagnostics) const;

    // Those of loading and of a run together, in file order.
    std::vector<Message> warnings(const std::vector<Diagnostic>& of_run) const;

    // Calls `job`, which runs the scenario, and turns a limit that it passes into a Problem.
    template <class Job>
    auto run(Job job) const {
        try {
            return job();
        } catch (const ScenarioError& error) {
            throw Problem(locate(error.diagnostic(), loaded.scenario.source, name));
        }
    }

    std::string name;
    LoadResult loaded;
};

// For a command that works on one scenario. Throws an InvalidScenario if it does not load.
ScenarioFile open_scenario(const std::string& path, const ScenarioOptions& options);

}  // namespace ticksim::cli
