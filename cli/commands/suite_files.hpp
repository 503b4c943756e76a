#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "cli/system/files.hpp"
#include "sim/model/finding_codes.hpp"
#include "sim/model/scenario.hpp"

// Finding a suite's files on disk: its settings, its scenarios and its traces.
namespace ticksim::cli {

inline constexpr std::string_view kSettingsFileName = "ticksim.yaml";

// A suite's own settings, from its ticksim.yaml:
//
//     scenarios: levels
//     golden: expected
//     record: summary
//     lint: {interval-spike: error, order-by-luck: off}
struct SuiteSettings {
    // As paths from the current folder.
    std::string scenarios = "scenarios";
    std::string golden = "golden";
    LintSettings lint;
    Detail detail = Detail::Full;
    bool has_golden_files = true;

    fs::path folder;  // Where its ticksim.yaml is. Empty for the defaults.
};

// From the nearest ticksim.yaml in `folder` or above it. Throws an InvalidScenario if that file has
// errors, as the next two do.
std::optional<SuiteSettings> find_suite_settings(const fs::path& folder);

// Those of the current folder; the defaults if there are none.
SuiteSettings current_suite_settings();

// Those of a scenario, or of a folder of them: the nearest above it. Failing that the current
// folder's, if they name a scenario folder that holds it.
std::optional<SuiteSettings> suite_settings_of(const fs::path& path);

// Whether it is a ticksim.yaml of settings. One that has `frames` or `duration` is a scenario.
bool is_settings_file(const fs::path& path);

inline constexpr std::array<std::string_view, 3> kScenarioExtensions{".yaml", ".yml", ".json"};

// Relative to `root`, in the same order on every machine. Hidden ones belong to other tools.
std::vector<fs::path> files_under(const fs::path& root);

bool is_trace(const fs::path& path);

// By its extension; but a trace, a schema and a suite's settings are none.
bool is_scenario(const fs::path& path);

// The file that a PATH argument names, or the scenarios under the folder. Throws a Problem if there
// is none.
std::vector<fs::path> scenarios_in(const std::string& typed);

}  // namespace ticksim::cli
