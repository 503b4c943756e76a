#include <algorithm>

#include "cli/commands/check_case.hpp"
#include "cli/commands/commands.hpp"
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

Exit check_suite(const CheckCommand& command) {
    refuse_clashing_options(command);
    const std::vector<Case> cases = select_cases(command);
    std::vector<Outcome> outcomes(cases.size());
    const Style out = style_of(stdout);
    const Style aside = style_of(stderr);
    ProgressLine progress("checked", cases.size());
    Exit worst = Exit::Success;
    for_each_in_parallel(
        cases.size(), command.jobs,
        [&](std::size_t i) { outcomes[i] = check_case(cases[i], command); },
        [&](std::size_t i) {
            if (outcomes[i].status != Status::Passed || !outcomes[i].warnings.empty()) {
                progress.clear();
                print_outcome(outcomes[i], command, out, aside);
            }
            worst = std::max(worst, exit_for(outcomes[i].status));
            progress.show(i + 1);
        });
    progress.clear();
    print(command.format == "json" ? json_report(outcomes) : closing_count(outcomes));
    if (command.junit) {
        make_folder_for(path_from(*command.junit));
        write_file(path_from(*command.junit), junit_report(outcomes));
    }
    return worst;
}

}  // namespace

void add_check_command(CommandLine& line) {
    Subcommand command =
        line.add("check", "Hold scenarios against their expectations and golden files");
    CheckCommand& check = command.runs(check_suite);
    check.program = line.program();
    command.option("PATH", check.paths, "Only the scenarios in these files and folders");
    command.option("--scenarios", check.scenarios, "The scenario folder")
        .value_name("DIR")
        .show_default();
    command.option("--golden", check.golden, "The golden files' folder")
        .value_name("DIR")
        .show_default();
    const Option update =
        command.flag("--update", check.update, "Write the golden files that are missing or differ");
    command.flag("--prune", check.prune, "Also remove golden files whose scenario is gone")
        .needs(update);
    command.flag("--ignore-luck", check.ignore_luck,
                 "Accept a change of order that was never guaranteed");
    command
        .option("-j,--jobs", check.jobs,
                "So many scenarios at once; one for each core unless given")
        .value_name("N")
        .in_range(1, 1024);
    command.option("--shard", check.shard, "Only the K-th of N equal shares of the scenarios")
        .value_name("K/N");
    command.option("--format", check.format, "How to print the results").one_of({"text", "json"});
    command.flag("--github", check.github, "Also print annotations for GitHub Actions");
    command.option("--junit", check.junit, "Also write a JUnit XML report").value_name("FILE");
    command.option("--actual", check.actual, "Keep the traces that differed here")
        .value_name("DIR");
    command.option("--report", check.report, "Write an HTML page for each failure here")
        .value_name("DIR");
    command.option("--shuffle", check.shuffles, "Also try so many other legal orders")
        .value_name("N")
        .in_range(1, 1'000'000);
    command.examples({"ticksim check", "ticksim check --update scenarios/first.yaml"});
}

}  // namespace ticksim::cli
