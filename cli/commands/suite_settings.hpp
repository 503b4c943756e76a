#pragma once

#include <string>

#include "cli/system/files.hpp"
#include "sim/model/lint_annotations.hpp"

namespace ticksim::cli {

inline constexpr std::string_view kSettingsFileName = "ticksim.yaml";

// A suite's own settings, from its ticksim.yaml:
//
//     scenarios: levels
//     golden: expected
//     lint: {stale-read: error, order-by-luck: off}
struct SuiteSettings {
    // As paths from the current folder.
    std::string scenarios = "scenarios";
    std::string golden = "golden";
    LintSettings lint;
};

// From the nearest ticksim.yaml in the current folder or above it; the defaults if there is none.
// Throws an InvalidScenario if that file has errors.
SuiteSettings find_suite_settings();

// Whether it is a ticksim.yaml of settings. One that has `frames` or `duration` is a scenario.
bool is_settings_file(const fs::path& path);

}  // namespace ticksim::cli
