#pragma once

#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/model/scenario.hpp"
#include "sim/tools/lint/findings.hpp"

namespace ticksim {

struct LintReport {
    std::vector<LintFinding> findings;  // In file order.
    std::vector<Diagnostic> warnings;   // Those of the run that no code covers.
    std::vector<Diagnostic>
        idle_allowances;  // A warning for each `allow` entry that accepts nothing.
};

// Runs the scenario and looks for likely faults. Throws ScenarioError past a limit.
LintReport lint(const Scenario& scenario, const LintSettings& settings = {},
                Mends mends = Mends::Tried);

// Whether lint reports this as a finding, which `allow` can accept, and so not as a warning.
bool has_lint_code(const Diagnostic& warning);

}  // namespace ticksim
