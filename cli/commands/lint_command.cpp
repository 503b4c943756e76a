#include <algorithm>
#include <set>
#include <tuple>

#include "cli/commands/commands.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/commands/suite_files.hpp"
#include "cli/reports/reports.hpp"
#include "cli/system/console.hpp"
#include "cli/system/parallel.hpp"
#include "sim/base/text.hpp"
#include "sim/judge/lint/lint.hpp"

namespace ticksim::cli {
namespace {

struct LintArguments {
    std::vector<std::string> paths;
    std::string format = "text";
    std::optional<std::string> junit;
    std::optional<std::string> sarif;
    bool github = false;
    bool strict = false;
    ScenarioOptions scenario;
};

std::vector<fs::path> files_to_lint(const std::vector<std::string>& paths) {
    std::vector<fs::path> files;
    std::set<fs::path> seen;
    for (const std::string& typed : paths) {
        for (const fs::path& file : scenarios_in(typed)) {
            if (seen.insert(absolute_path(file)).second) {
                files.push_back(file);
            }
        }
    }
    return files;
}

std::vector<CheckResult> lint_file(const fs::path& path, const LintArguments& arguments) {
    try {
        ScenarioFile first(path, arguments.scenario);
        return judge_variants(first, [&](const ScenarioFile& file, CheckResult& result) {
            file.require_valid();
            file.add_to(result, file.run([&] {
                Run run(file.loaded.scenario);
                Lint checks(run, file.lint_options(arguments.strict));
                run.watch(checks).finish();
                return RunReport{.findings = checks.take_findings(),
                                 .lines_in_use = checks.lines_in_use()};
            }));
        });
    } catch (const std::exception&) {
        return {result_of_current_problem({.scenario = shown(path)})};
    }
}

// What the closing lines say of all the files. It points into the results that it is given.
struct LintTotals {
    std::size_t scenarios = 0;
    std::size_t not_run = 0;
    std::size_t warnings = 0;
    std::vector<const LocatedFinding*> findings;

    void add(std::span<const CheckResult> file) {
        ++(worst_exit(file) == Exit::Trouble ? not_run : scenarios);
        for (const LocatedFinding* found : findings_to_show(file)) {
            findings.push_back(found);
            warnings += found->is_error() ? 0U : 1U;
        }
    }

    // "3 findings in 2 scenarios; 1 is only a warning".
    std::string text() const {
        std::string text = fmt::format(
            "{} in {}", findings.empty() ? "no findings" : counted(findings.size(), "finding"),
            counted(scenarios, "scenario"));
        if (warnings > 0) {
            text += fmt::format("; {} {}", warnings,
                                warnings == 1 ? "is only a warning" : "are only warnings");
        }
        if (not_run > 0) {
            text += fmt::format("; {} could not be run", not_run);
        }
        return text + "\n";
    }
};

std::string lint_report(std::string_view format, std::span<const CheckResult> results,
                        const LintTotals& totals) {
    if (format == "junit") {
        return junit_report(results);
    }
    if (format == "sarif") {
        return sarif_report(results);
    }
    return format == "json" ? findings_json(totals.findings) : totals.text();
}

void check_lint_usage(const LintArguments& arguments) {
    if (arguments.github && arguments.format != "text") {
        throw Problem(
            "ticksim",
            fmt::format("--github and --format {} cannot share standard output", arguments.format));
    }
    if (arguments.junit == "-" || arguments.sarif == "-") {
        throw Problem("ticksim", "--junit and --sarif name a file",
                      "for standard output, use --format junit or --format sarif");
    }
    if (arguments.junit) {
        check_destination(path_from(*arguments.junit), OutputKind::Junit);
    }
    if (arguments.sarif) {
        check_destination(path_from(*arguments.sarif), OutputKind::Sarif);
    }
    if (arguments.junit && arguments.sarif) {
        const fs::path junit = destination_of(path_from(*arguments.junit));
        const fs::path sarif = destination_of(path_from(*arguments.sarif));
        if (is_within(junit, sarif) || is_within(sarif, junit)) {
            throw Problem(*arguments.junit, "--junit and --sarif cannot share one file");
        }
    }
    parse_scenario_options(arguments.scenario);  // So that a bad option is reported once.
}

Exit lint_paths(const LintArguments& arguments) {
    check_lint_usage(arguments);
    const std::vector<fs::path> paths =
        files_to_lint(arguments.paths.empty() ? std::vector{current_suite_settings().scenarios}
                                              : arguments.paths);
    suite_settings_of(paths.front());  // So that a bad ticksim.yaml is reported once.
    std::vector<std::vector<CheckResult>> of_file(paths.size());
    std::vector<CheckResult> results;
    LintTotals totals;
    ProgressLine progress("linted", paths.size());
    for_each_in_parallel(
        paths.size(), 0, [&](std::size_t i) { of_file[i] = lint_file(paths[i], arguments); },
        [&](std::size_t i) {
            progress.clear();
            print_messages(merged_messages(of_file[i], &CheckResult::errors));
            print(arguments.format == "text" ? findings_text(of_file[i], style_of(stdout)) : "");
            print(arguments.github ? github_annotations(of_file[i]) : "");
            if (!of_file[i].empty()) {
                totals.add(of_file[i]);
            }
            results.insert(results.end(), of_file[i].begin(), of_file[i].end());
            progress.show(i + 1);
        });
    progress.clear();
    if (results.empty()) {
        throw nothing_selected(arguments.scenario);
    }
    for (const auto& [format, path, kind] :
         {std::tuple("junit", arguments.junit, OutputKind::Junit),
          std::tuple("sarif", arguments.sarif, OutputKind::Sarif)}) {
        if (path) {
            make_folder_for(path_from(*path));
            write_file(path_from(*path), lint_report(format, results, totals), kind);
        }
    }
    print(lint_report(arguments.format, results, totals));
    return worst_exit(results);
}

}  // namespace

void add_lint_command(CommandLine& line) {
    Subcommand command =
        line.add("lint", "Find one-frame lag, order by luck and other likely faults");
    LintArguments& arguments = command.runs(lint_paths);
    command.option("PATH", arguments.paths,
                   "Scenarios, or folders of them; the scenario folder unless given");
    command.flag("--strict", arguments.strict, "Make every warning an error");
    command.option("--format", arguments.format, "How to print the findings")
        .one_of({"text", "json", "junit", "sarif"});
    command.flag("--github", arguments.github, "Also print annotations for GitHub Actions");
    command.option("--junit", arguments.junit, "Also write a JUnit XML report").value_name("FILE");
    command.option("--sarif", arguments.sarif, "Also write a SARIF report").value_name("FILE");
    add_scenario_options(command, arguments.scenario);
    command.examples(
        {"ticksim lint scenarios/first.yaml", "ticksim lint --strict --sarif lint.sarif"});
}

}  // namespace ticksim::cli
