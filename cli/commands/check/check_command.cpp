#include "cli/commands/check/check_command.hpp"

#include <algorithm>

#include "cli/commands/check/check_case.hpp"
#include "cli/commands/check/destinations.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/reports/check_report.hpp"
#include "cli/system/console.hpp"
#include "cli/system/parallel.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim::cli {
namespace {

void refuse_clashing_options(const CheckCommand& command) {
    if (command.format == "json" && (command.github || command.list_changed)) {
        throw Problem("ticksim", fmt::format("{} and --format json cannot share standard output",
                                             command.github ? "--github" : "--list-changed"));
    }
    if (command.scenario.changes_the_run() && (command.update || command.list_changed)) {
        throw Problem("ticksim",
                      "under --fps, --engine, --frames or --duration no golden file is compared, "
                      "so there is none to update",
                      "to keep a golden file for each rate, write 'fps: [30, 60]' in the scenario");
    }
    if (command.strict && !command.lint) {
        throw Problem("ticksim", "--strict is about findings, which --no-lint leaves out");
    }
    if (command.prune && !command.update && !command.list_changed) {
        throw Problem("ticksim", "--prune requires --update or --list-changed");
    }
}

void print_results(const std::vector<CheckResult>& of_file, const CheckCommand& command) {
    print_messages(merged_messages(of_file, &CheckResult::errors));
    for (const CheckResult& result : of_file) {
        print_messages(result.golden_notes);
        if (command.list_changed) {
            print(result.is_due_for_update ? printable(result.golden) + "\n" : "");
            print_aside(result.status == Status::Failed || result.first_error() != nullptr
                            ? text_report(result, style_of(stderr))
                            : "");
        } else if (command.format == "text") {
            print(text_report(result, style_of(stdout)));
        }
    }
    if (command.format == "text" && !command.list_changed) {
        print(findings_text(of_file, style_of(stdout)));
    }
    if (command.github) {
        print(github_annotations(of_file));
    }
}

// Whether any shard has a scenario to judge. It mostly loads just one.
bool selects_a_scenario(const std::vector<Suite>& suites, const CheckCommand& command) {
    return std::ranges::any_of(suites, [&](const Suite& suite) {
        return std::ranges::any_of(suite.selected_scenarios(true), [&](const fs::path& scenario) {
            const fs::path path = suite.scenario_folder() / scenario;
            if (!fs::is_regular_file(path)) {
                return true;  // Checking it gives the error.
            }
            const ScenarioFile file(path, command.scenario);
            return !file.loaded.is_class_library && !file.loaded.lacks_variant;
        });
    });
}

// A gate that has judged nothing must not pass. But a hook, or a test for each file, may name one
// that only holds classes.
void refuse_empty_run(const CheckCommand& command) {
    if (command.scenario.variant || command.paths.empty() ||
        std::ranges::any_of(command.paths, [](const std::string& path) {
            return fs::is_directory(path_from(path));
        })) {
        throw nothing_selected(command.scenario);
    }
    print_aside("note: these files hold only classes or settings, so there is nothing to check\n");
}

void check_files(const Suite& suite, const CheckCommand& command,
                 std::vector<CheckResult>& results) {
    const std::vector<fs::path> scenarios = suite.selected_scenarios();
    const std::vector<fs::path> orphans =
        command.scenario.changes_the_run() ? std::vector<fs::path>{} : suite.selected_orphans();
    std::vector<std::vector<CheckResult>> of_file(scenarios.size() + orphans.size());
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
                           !result.golden_notes.empty() || !result.findings.empty();
                })) {
                progress.clear();
                print_results(of_file[i], command);
            }
            std::ranges::move(of_file[i], std::back_inserter(results));
            progress.show(i + 1);
        });
}

Exit check_suites(const CheckCommand& command) {
    parse_scenario_options(command.scenario);  // So that a bad one is reported once.
    refuse_clashing_options(command);
    const std::vector<Suite> suites = find_suites(command);
    // Only a run that could change a file, or that sees one share, must know this in advance.
    const bool asks_first = command.prune || command.shard != "1/1" || command.scenario.variant;
    if (asks_first && !selects_a_scenario(suites, command)) {
        refuse_empty_run(command);
    }
    for (const Suite& suite : suites) {
        check_destinations(suite, command);
        if (command.prune && suite.has_golden_folder()) {
            suite.refuse_unsafe_pruning();
        }
    }

    std::vector<CheckResult> results;
    for (const Suite& suite : suites) {
        check_files(suite, command, results);
    }
    if (!asks_first && std::ranges::all_of(results, [](const CheckResult& result) {
            return result.scenario.empty();
        })) {
        refuse_empty_run(command);
    }
    if (!results.empty() && command.shard == "1/1" && command.shuffles == 0 &&
        std::ranges::all_of(results, &CheckResult::is_unjudged)) {
        throw Problem("ticksim",
                      "with --no-lint, no golden file and no expectation, nothing is judged");
    }
    print_aside(older_format_note(results));
    if (!command.list_changed) {
        print(command.format == "json" ? json_report(results, command.lint)
                                       : closing_count(results));
    }
    if (command.junit) {
        make_folder_for(path_from(*command.junit));
        write_file(path_from(*command.junit), junit_report(results), OutputKind::Junit);
    }
    return worst_exit(results);
}

}  // namespace

void add_check_command(CommandLine& line) {
    Subcommand command =
        line.add("check", "Fail on any failed expectation, error finding or changed golden file");
    CheckCommand& check = command.runs(check_suites);
    check.program = line.program();
    command.option("PATH", check.paths, "Only the scenarios in these files and folders");
    command
        .option("--scenarios", check.scenarios,
                "The scenario folder; as ticksim.yaml says, or 'scenarios'")
        .value_name("DIR");
    command
        .option("--golden", check.golden,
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
    command.flag("--lint,!--no-lint", check.lint,
                 "Fail on a finding that is an error, as is the default; or judge no findings");
    command.flag("--strict", check.strict, "Make every warning an error");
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
                      "ticksim check --junit ticksim.xml"});
}

}  // namespace ticksim::cli
