#include "cli/commands/check/check_command.hpp"

#include <algorithm>
#include <set>

#include "cli/commands/check/check_case.hpp"
#include "cli/commands/check/destinations.hpp"
#include "cli/commands/commands.hpp"
#include "cli/reports/check_report.hpp"
#include "cli/system/console.hpp"
#include "cli/system/parallel.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim::cli {
namespace {

// The folders are optional here, since ticksim.yaml gives what the command line does not.
struct CheckArguments {
    CheckCommand command;
    std::optional<std::string> scenarios;
    std::optional<std::string> golden;
};

void refuse_clashing_options(const CheckCommand& command) {
    if (command.format == "json" && (command.github || command.list_changed)) {
        throw Problem("ticksim", fmt::format("{} and --format json cannot share standard output",
                                             command.github ? "--github" : "--list-changed"));
    }
    if (command.scenario.changes_the_run() && (command.update || command.list_changed)) {
        throw Problem("ticksim",
                      "under --fps, --engine, --frames or --duration only expectations are judged, "
                      "so there is no golden file to update",
                      "to keep a golden file for each rate, write 'fps: [30, 60]' in the scenario");
    }
    if (command.prune && !command.update && !command.list_changed) {
        throw Problem("ticksim", "--prune requires --update or --list-changed");
    }
}

// Prints the results of one file. Its variants mostly share their messages, which are given once.
void print_results(const std::vector<CheckResult>& results, const CheckCommand& command) {
    std::set<std::string> said;
    for (const CheckResult& result : results) {
        // One line each: in a suite, the source of every warning would bury the failures.
        for (const Message& warning : result.warnings) {
            if (said.insert(headline(warning, {})).second) {
                print_aside(headline(warning, style_of(stderr)));
            }
        }
        for (const Message& error : result.errors) {
            if (said.insert(headline(error, {})).second) {
                print_messages({&error, 1});
            }
        }
        if (command.list_changed) {
            print(result.is_due_for_update ? printable(result.golden) + "\n" : "");
            print_aside(result.status == Status::Failed ? text_report(result, style_of(stderr))
                                                        : "");
        } else if (command.format == "text") {
            print(text_report(result, style_of(stdout)));
        }
        if (command.github) {
            print(github_annotations(result));
        }
    }
}

// A gate that has judged nothing must not pass. A shard may have nothing to do, and a hook or a
// test for each file may name one that only holds classes.
void refuse_empty_run(const std::vector<CheckResult>& results, const Suite& suite,
                      const CheckCommand& command) {
    if (suite.is_sharded() || std::ranges::any_of(results, [](const CheckResult& result) {
            return !result.scenario.empty();
        })) {
        return;
    }
    if (command.scenario.variant) {
        throw Problem("ticksim", fmt::format("no selected scenario has a variant {}",
                                             in_quotes(*command.scenario.variant)));
    }
    if (command.paths.empty() || std::ranges::any_of(command.paths, [](const std::string& path) {
            return fs::is_directory(path_from(path));
        })) {
        throw Problem("ticksim", "no scenario is selected: these files hold only classes");
    }
    print_aside("note: these files hold only classes or settings, so there is nothing to check\n");
}

Exit check_suite(const CheckArguments& arguments) {
    CheckCommand command = arguments.command;
    command.suite = find_suite_settings();
    command.scenarios = arguments.scenarios.value_or(command.suite.scenarios);
    command.golden = arguments.golden.value_or(command.suite.golden);
    parse_scenario_options(command.scenario);  // So that a bad one is reported once.
    refuse_clashing_options(command);
    const Suite suite(command);
    check_destinations(suite, command);
    if (command.prune) {
        suite.refuse_unsafe_pruning(command.suite);
    }

    const std::vector<fs::path> scenarios = suite.selected_scenarios();
    const std::vector<fs::path> orphans =
        command.scenario.changes_the_run() ? std::vector<fs::path>{} : suite.selected_orphans();
    std::vector<std::vector<CheckResult>> of_file(scenarios.size() + orphans.size());
    std::vector<CheckResult> results;
    ProgressLine progress("checked", of_file.size());
    for_each_in_parallel(
        of_file.size(), command.jobs,
        [&](std::size_t i) {
            of_file[i] = i < scenarios.size()
                             ? check_scenario(scenarios[i], suite, command)
                             : std::vector{check_obsolete(orphans[i - scenarios.size()],
                                                          "its scenario is gone", suite, command)};
        },
        [&](std::size_t i) {
            if (std::ranges::any_of(of_file[i], [](const CheckResult& result) {
                    return result.status != Status::Passed || result.is_due_for_update ||
                           !result.warnings.empty() || !result.findings.empty();
                })) {
                progress.clear();
                print_results(of_file[i], command);
            }
            std::ranges::move(of_file[i], std::back_inserter(results));
            progress.show(i + 1);
        });
    progress.clear();
    refuse_empty_run(results, suite, command);

    if (!command.list_changed) {
        print(command.format == "json" ? json_report(results, command.lint)
                                       : closing_count(results));
    }
    if (command.junit) {
        make_folder_for(path_from(*command.junit));
        write_file(path_from(*command.junit), junit_report(results), OutputKind::Junit);
    }
    Exit worst = Exit::Success;
    for (const CheckResult& result : results) {
        worst = std::max(worst, exit_for(result.status));
    }
    return worst;
}

}  // namespace

void add_check_command(CommandLine& line) {
    Subcommand command =
        line.add("check", "Hold scenarios against their expectations and golden files");
    CheckArguments& arguments = command.runs(check_suite);
    CheckCommand& check = arguments.command;
    check.program = line.program();
    command.option("PATH", check.paths, "Only the scenarios in these files and folders");
    command
        .option("--scenarios", arguments.scenarios,
                "The scenario folder; as ticksim.yaml says, or 'scenarios'")
        .value_name("DIR");
    command
        .option("--golden", arguments.golden,
                "The golden files' folder; as ticksim.yaml says, or 'golden'")
        .value_name("DIR");
    const Option update =
        command.flag("--update", check.update, "Write the golden files that are missing or differ");
    command.flag("--prune", check.prune,
                 "Also remove golden files whose scenario or variant is gone");
    const Option list_changed = command
                                    .flag("--list-changed", check.list_changed,
                                          "Print only the golden files that --update would change")
                                    .excludes(update);
    command.flag("--ignore-luck", check.ignore_luck,
                 "Accept a change of order that was never guaranteed");
    command.option("--shuffle", check.shuffles, "Also try so many other legal orders")
        .value_name("N")
        .in_range(1, 1'000'000);
    const Option lint =
        command.flag("--lint", check.lint, "Also lint, and fail on a finding that is an error");
    command.flag("--strict", check.strict, "With --lint: make every finding an error").needs(lint);
    add_scenario_options(command, check.scenario);
    command
        .option("-j,--jobs", check.jobs,
                "So many scenarios at once; one for each core unless given")
        .value_name("N")
        .in_range(1, 1024);
    command.option("--shard", check.shard, "Only the K-th of N equal shares of the scenarios")
        .value_name("K/N");
    command.option("--format", check.format, "How to print the results").one_of({"text", "json"});
    command.flag("--github", check.github, "Also print annotations for GitHub Actions")
        .excludes(list_changed);
    command.option("--junit", check.junit, "Also write a JUnit XML report").value_name("FILE");
    command.option("--actual", check.actual, "Keep the traces that differed here")
        .value_name("DIR");
    command.option("--report", check.report, "Write an HTML page for each failure here")
        .value_name("DIR");
    command.examples({"ticksim check", "ticksim check --update scenarios/first.yaml",
                      "ticksim check --lint --junit ticksim.xml"});
}

}  // namespace ticksim::cli
