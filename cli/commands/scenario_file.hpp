#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "cli/commands/options.hpp"
#include "cli/reports/results.hpp"
#include "cli/system/files.hpp"
#include "cli/system/problem.hpp"
#include "sim/judge/verdict.hpp"
#include "sim/load/load.hpp"

namespace ticksim::cli {

// For LoadOptions::read_file.
FileContent read_named_file(const std::string& name);

// One variant of a scenario, loaded from a file and whatever that includes, under its suite's
// settings. It knows the file's name, and so can turn diagnostics into messages.
class ScenarioFile {
public:
    // The path "-" is standard input. A scenario with errors is no failure here: see `loaded`.
    explicit ScenarioFile(const fs::path& path, const ScenarioOptions& options = {});

    // Another of `loaded.variants`, from the same bytes, since standard input can be read only
    // once.
    ScenarioFile with_variant(const std::string& variant) const;

    // Throws an InvalidScenario if it did not load.
    void require_valid() const;

    std::vector<Message> locate_all(const std::vector<Diagnostic>& diagnostics) const;

    // With the suite's levels, and a way to ask the file's other variants.
    LintOptions lint_options(bool is_strict = false) const;

    // Fills in a result's findings and failed expectations, and its status as far as they set it.
    void add_to(CheckResult& result, RunReport report) const;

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
    bool is_used_by_another_variant(SourceOffset line) const;

    LoadOptions options_;
    LintSettings lint_settings_;

    // What the variants of one file share. Kept only if there are variants.
    struct Variants {
        std::string bytes;
        std::map<std::string, std::set<SourceOffset>> lines_in_use;  // Of those that have been run.
    };
    std::shared_ptr<Variants> variants_;
};

// A scenario without variants runs once, as a variant without a name.
inline std::vector<std::string> variants_to_run(const std::vector<std::string>& variants) {
    return variants.empty() ? std::vector<std::string>{""} : variants;
}

// Calls `judge_variant` for each variant that the options select, and merges their findings. A file
// of classes gives no result, and nor does a scenario that lacks the variant. It prints nothing,
// and whatever goes wrong is in the results, so that any number can run side by side.
std::vector<CheckResult> judge_variants(
    ScenarioFile& first,
    const std::function<void(ScenarioFile& variant, CheckResult& result)>& judge_variant);

// The result for a file that could not even be read. Call it while the exception is handled.
CheckResult result_of_current_problem(CheckResult result);

// For a command that works on one variant of one scenario. Throws an InvalidScenario if it does not
// load. If it has several variants and the options name none, it takes the first and says so.
ScenarioFile open_scenario(const std::string& path, const ScenarioOptions& options);

}  // namespace ticksim::cli
