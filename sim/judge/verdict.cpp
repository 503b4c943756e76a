#include "sim/judge/verdict.hpp"

#include <algorithm>
#include <utility>

#include "sim/judge/expect/expectations.hpp"
#include "sim/judge/lint/lint.hpp"

namespace ticksim {

RunReport judge(Run& run, LintOptions lint_options) {
    const Scenario& scenario = run.scenario();
    const bool is_shuffled = run.is_shuffled();
    lint_options.is_quick = is_shuffled || (lint_options.is_quick && !scenario.expects_findings());
    lint_options.tries_mends = lint_options.tries_mends && !is_shuffled;

    Expectations expectations(scenario, is_shuffled);
    Lint checks(run, lint_options);
    run.watch(expectations).watch(checks).finish();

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
