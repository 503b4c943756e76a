#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/commands/scenario_options.hpp"
#include "cli/system/files.hpp"
#include "cli/system/problem.hpp"
#include "sim/run/spawn_sizing.hpp"

namespace ticksim::cli {

// One variant of a scenario, loaded from a file and whatever that includes. It knows the file's
// name, and so can turn diagnostics into messages.
class ScenarioFile {
public:
    // The path "-" is standard input. A scenario with errors is no failure here: see `loaded`.
    explicit ScenarioFile(const fs::path& path, const ScenarioOptions& options = {},
                          IdReuse reuse = IdReuse::Never);

    // Another of `loaded.variants`, from the same bytes, since standard input can be read only
    // once.
    ScenarioFile with_variant(const std::string& variant) const;

    // Throws an InvalidScenario if it did not load.
    void require_valid() const;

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

private:
    ScenarioFile() = default;
    void load();

    LoadOptions options_;
    IdReuse reuse_ = IdReuse::Never;
    std::shared_ptr<const std::string> bytes_;  // Kept only if there are variants.
};

// For a command that works on one variant of one scenario. Throws an InvalidScenario if it does not
// load. If it has several variants and the options name none, it takes the first and says so.
ScenarioFile open_scenario(const std::string& path, const ScenarioOptions& options,
                           IdReuse reuse = IdReuse::Never);

}  // namespace ticksim::cli
