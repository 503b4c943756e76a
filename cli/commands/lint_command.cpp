#include "cli/commands/lint_command.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "cli/commands/commands.hpp"
#include "cli/commands/scenario_search.hpp"
#include "cli/commands/suite_settings.hpp"
#include "cli/reports/github.hpp"
#include "cli/system/console.hpp"
#include "cli/system/parallel.hpp"
#include "sim/base/text.hpp"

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

std::vector<fs::path> scenarios_in(const std::string& typed) {
    const fs::path path = path_from(typed);
    if (typed != "-" && !is_present(path)) {
        throw Problem(typed, "there is no such file or folder",
                      "name scenarios or folders of them, as in 'ticksim lint level.yaml'");
    }
    if (typed == "-" || !fs::is_directory(path)) {
        return {path};
    }
    std::vector<fs::path> files;
    for (const fs::path& file : files_under(path)) {
        // Reading a pipe that happens to lie in the folder would never end.
        if (std::error_code broken;
            !fs::is_other(path / file, broken) && is_scenario(path / file)) {
            files.push_back(path / file);
        }
    }
    if (files.empty()) {
        throw Problem(typed, "there is no scenario in this folder");
    }
    return files;
}

std::vector<fs::path> files_to_lint(const std::vector<std::string>& paths) {
    std::vector<fs::path> files;
    std::set<fs::path> seen;
    for (const std::string& typed : paths) {
        for (const fs::path& file : scenarios_in(typed)) {
            if (seen.insert(fs::absolute(file).lexically_normal()).second) {
                files.push_back(file);
            }
        }
    }
    return files;
}

// Prints what can be printed before the other files are done.
void print_linted_file(const LintedFile& file, const LintArguments& arguments) {
    print_messages(file.asides);
    for (const Message& aside : file.asides) {
        print(arguments.github ? workspace_annotation(aside) : "");
    }
    for (const LocatedFinding& found : file.findings) {
        print(arguments.format == "text" ? finding_as_text(found, style_of(stdout)) : "");
        print(arguments.github ? finding_as_annotation(found) : "");
    }
}

// "3 findings in 2 scenarios; 1 is only a warning".
std::string lint_summary(std::span<const LintedFile> files) {
    std::size_t findings = 0;
    std::size_t warnings = 0;
    for (const LintedFile& file : files) {
        findings += file.findings.size();
        warnings += file.count(Severity::Warning);
    }
    const auto linted = std::ranges::count(files, true, &LintedFile::has_run);
    std::string text =
        fmt::format("{} in {}", findings == 0 ? "no findings" : counted(findings, "finding"),
                    counted(linted, "scenario"));
    if (warnings > 0) {
        text += fmt::format("; {} {}", warnings,
                            warnings == 1 ? "is only a warning" : "are only warnings");
    }
    if (linted < std::ssize(files)) {
        text += fmt::format("; {} could not be run", std::ssize(files) - linted);
    }
    return text + "\n";
}

// One array for all the files, with a finding on each line.
std::string lint_json_report(std::span<const LintedFile> files) {
    std::string lines;
    for (const LintedFile& file : files) {
        for (const LocatedFinding& found : file.findings) {
            lines += fmt::format("{}\n  {}", lines.empty() ? "" : ",", finding_as_json(found));
        }
    }
    return lines.empty() ? "[]\n" : fmt::format("[{}\n]\n", lines);
}

std::string lint_report(std::string_view format, std::span<const LintedFile> files) {
    if (format == "json") {
        return lint_json_report(files);
    }
    if (format == "junit") {
        return lint_junit_report(files);
    }
    return format == "sarif" ? sarif_report(files) : lint_summary(files);
}

Exit lint_paths(const LintArguments& arguments) {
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
    const SuiteSettings suite = find_suite_settings();
    const LintSettings settings{suite.lint.levels, arguments.strict};
    const std::vector<fs::path> paths =
        files_to_lint(arguments.paths.empty() ? std::vector{suite.scenarios} : arguments.paths);
    std::vector<LintedFile> files(paths.size());
    Exit exit = Exit::Success;
    ProgressLine progress("linted", paths.size());
    for_each_in_parallel(
        paths.size(), 0,
        [&](std::size_t i) { files[i] = lint_file(paths[i], settings, arguments.scenario); },
        [&](std::size_t i) {
            progress.clear();
            print_linted_file(files[i], arguments);
            exit = std::max(exit, files[i].exit());
            progress.show(i + 1);
        });
    progress.clear();
    std::erase_if(files, [](const LintedFile& file) { return !file.is_scenario; });
    for (const auto& [format, path, kind] :
         {std::tuple("junit", arguments.junit, OutputKind::Junit),
          std::tuple("sarif", arguments.sarif, OutputKind::Sarif)}) {
        if (path) {
            make_folder_for(path_from(*path));
            write_file(path_from(*path), lint_report(format, files), kind);
        }
    }
    print(lint_report(arguments.format, files));
    return exit;
}

}  // namespace

void add_lint_command(CommandLine& line) {
    Subcommand command =
        line.add("lint", "Find one-frame lag, order by luck and other likely faults");
    LintArguments& arguments = command.runs(lint_paths);
    command.option("PATH", arguments.paths,
                   "Scenarios, or folders of them; the scenario folder unless given");
    command.flag("--strict", arguments.strict, "Make every finding an error");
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
