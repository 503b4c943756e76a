#include "sim/judge/verdict.hpp"

#include <algorithm>
#include <utility>

#include "sim/expect/expectations.hpp"
#include "sim/judge/lint/lint.hpp"

namespace ticksim {

RunReport judge(const Scenario& scenario, RunOptions options, LintOptions lint_options) {
    const bool is_shuffled = options.luck.is_shuffled();
    lint_options.is_quick = is_shuffled || (lint_options.is_quick && !scenario.expects_findings());
    lint_options.tries_mends = lint_options.tries_mends && !is_shuffled;

    Expectations expectations(scenario, is_shuffled);
    Lint checks(scenario, lint_options);
    options.observers.insert(options.observers.end(), {&expectations, &checks});
    Run(scenario, std::move(options)).finish();

    RunReport report{checks.take_findings(), expectations.failures(),
                     expectations.failure_frames()};
    if (!lint_options.is_quick) {
        report.lines_in_use = checks.lines_in_use();
    }
    if (!is_shuffled) {
        std::ranges::move(checks.failed_expectations(),
                          std::back_inserter(report.failed_expectations));
        std::ranges::stable_sort(report.failed_expectations, {}, &Diagnostic::place);
    }
    return report;
}

}  // namespace ticksim
