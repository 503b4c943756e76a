#include <algorithm>

#include "cli/commands/check_case.hpp"
#include "cli/reports/reports.hpp"
#include "cli/system/console.hpp"
#include "cli/system/parallel.hpp"

namespace ticksim::cli {
namespace {

void refuse_clashing_options(const CheckCommand& command) {
    if (command.github && command.format == "json") {
        throw Problem("ticksim", "--github and --format json cannot share standard output");
    }
    const auto resolved = [](const std::string& folder) {
        return fs::weakly_canonical(fs::absolute(path_from(folder)) / "x");
    };
    if (command.actual && (resolved(*command.actual) == resolved(command.golden) ||
                           resolved(*command.actual) == resolved(command.scenarios))) {
        throw Problem(
            *command.actual,
            "--actual needs a folder of its own, or it would overwrite what it is compared with");
    }
}

void print_outcome(const Outcome& outcome, const CheckCommand& command, Style out, Style aside) {
    // One line each: in a suite, the source of every warning would bury the failures.
    for (const Message& warning : outcome.warnings) {
        print_aside(headline(warning, aside));
    }
    print_messages(outcome.errors);
    if (command.format == "text") {
        print(text_report(outcome, out));
    }
    if (command.github) {
        print(github_annotations(outcome));
    }
}

}  // namespace

Exit CheckCommand::execute() const {
    refuse_clashing_options(*this);
    const std::vector<Case> cases = select_cases(*this);
    std::vector<Outcome> outcomes(cases.size());
    const Style out = style_of(stdout);
    const Style aside = style_of(stderr);
    ProgressLine progress("checked", cases.size());
    Exit worst = Exit::Success;
    for_each_in_parallel(
        cases.size(), jobs, [&](std::size_t i) { outcomes[i] = check_case(cases[i], *this); },
        [&](std::size_t i) {
            if (outcomes[i].status != Status::Passed || !outcomes[i].warnings.empty()) {
                progress.clear();
                print_outcome(outcomes[i], *this, out, aside);
            }
            worst = std::max(worst, exit_for(outcomes[i].status));
            progress.show(i + 1);
        });
    progress.clear();
    print(format == "json" ? json_report(outcomes) : closing_count(outcomes));
    if (junit) {
        make_folder_for(path_from(*junit));
        write_file(path_from(*junit), junit_report(outcomes));
    }
    return worst;
}

}  // namespace ticksim::cli
