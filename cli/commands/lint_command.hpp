#pragma once

#include "cli/commands/scenario_options.hpp"
#include "cli/reports/lint_report.hpp"
#include "cli/system/files.hpp"

namespace ticksim::cli {

// Lints every variant of a scenario, or the one that `options` names. It prints nothing and throws
// nothing, so several threads can call it at once.
LintedFile lint_file(const fs::path& path, const LintSettings& settings,
                     const ScenarioOptions& options = {});

}  // namespace ticksim::cli
