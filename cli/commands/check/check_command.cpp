#include <algorithm>
#include <map>
#include <set>

#include "cli/commands/check/check.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/reports/reports.hpp"
#include "cli/system/console.hpp"
#include "cli/system/parallel.hpp"
#include "cli/system/platform.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim::cli {
namespace {

// A folder that gets one file for each variant of each scenario, named as its golden file is.
struct OutputFolder {
    std::string_view option;
    fs::path path;
    std::string_view extension;
    OutputKind kind;

    fs::path file_for(const fs::path& scenario, const std::string& variant = {}) const {
        return (path / golden_of(scenario, variant)).replace_extension(extension);
    }
};

// The files that bear a variant's name, by the file of their scenario: "a@30fps.json" by "a.json".
std::multimap<fs::path, fs::path> variant_files_in(const OutputFolder& folder,
                                                   const std::vector<fs::path>& scenarios) {
    std::set<fs::path> parents;
    for (const fs::path& scenario : scenarios) {
        parents.insert(folder.file_for(scenario).parent_path());
    }
    std::multimap<fs::path, fs::path> files;
    for (const fs::path& parent : parents) {
        std::error_code absent;
        for (const fs::path& file : fs::directory_iterator(parent, absent)) {
            const std::string stem = shown(file.stem());
            if (const std::size_t at = stem.rfind('@'); at != npos) {
                files.emplace(parent / path_from(stem.substr(0, at)) += file.extension(), file);
            }
        }
    }
    return files;
}

// Only loading a scenario tells which files it has.
void check_files_of(const fs::path& scenario, const OutputFolder& folder, const Suite& suite) {
    const ScenarioFile file(suite.scenario_folder() / scenario);
    const LoadResult& loaded = file.loaded;
    if (!loaded.is_valid ||
        (folder.kind == OutputKind::Trace && !loaded.scenario.record.has_golden_file)) {
        return;
    }
    for (const std::string& variant : variants_to_run(loaded.variants)) {
        refuse_to_replace(folder.file_for(scenario, variant), folder.kind);
    }
}

// A scenario is loaded only if a file that is named after it is in doubt, which is rare.
void check_output_folder(const OutputFolder& folder, const Suite& suite) {
    if (fs::exists(folder.path) && !fs::is_directory(folder.path)) {
        throw Problem(shown(folder.path),
                      fmt::format("{} needs a folder, but this is a file", folder.option));
    }
    const std::vector<fs::path> scenarios = suite.selected_scenarios();
    const std::multimap<fs::path, fs::path> variant_files = variant_files_in(folder, scenarios);
    for (const fs::path& scenario : scenarios) {
        const fs::path own = folder.file_for(scenario);
        bool is_in_doubt = !may_replace(own, folder.kind);
        for (auto [file, end] = variant_files.equal_range(own); file != end; ++file) {
            is_in_doubt = is_in_doubt || !may_replace(file->second, folder.kind);
        }
        if (is_in_doubt && fs::is_regular_file(suite.scenario_folder() / scenario)) {
            check_files_of(scenario, folder, suite);
        }
    }
}

// A variant that is gone is not checked any more, so nothing else would remove its file.
void remove_earlier_failures(const OutputFolder& folder, const Suite& suite) {
    const std::vector<fs::path> scenarios = suite.selected_scenarios();
    const std::multimap<fs::path, fs::path> variant_files = variant_files_in(folder, scenarios);
    for (const fs::path& scenario : scenarios) {
        const fs::path own = folder.file_for(scenario);
        remove_output(own, folder.kind);
        for (auto [file, end] = variant_files.equal_range(own); file != end; ++file) {
            const fs::path golden = scenario.parent_path() / file->second.filename();
            if (!suite.other_owner_of(golden_of(golden), scenario)) {
                remove_output(file->second, folder.kind);
            }
        }
    }
}

// Its traces are of the same kind as golden files, so only their place keeps the two apart.
void keep_apart_from_suite(const OutputFolder& actual, const Suite& suite) {
    const fs::path golden = real_path(suite.golden_folder() / "x").parent_path();
    for (const fs::path& scenario : suite.selected_scenarios()) {
        const fs::path file = destination_of(actual.file_for(scenario));
        if (is_within(file, golden) ||
            file == real_path(suite.golden_folder() / golden_of(scenario)) ||
            file == real_path(suite.scenario_folder() / golden_of(scenario))) {
            throw Problem(shown(actual.path),
                          "--actual needs a folder of its own, or it would overwrite what it is "
                          "compared with");
        }
    }
}

void check_junit(const fs::path& junit, const std::vector<OutputFolder>& folders) {
    check_destination(junit, OutputKind::Junit);
    const fs::path report = destination_of(junit);
    for (const OutputFolder& folder : folders) {
        const fs::path taken = real_path(folder.path / "x").parent_path();
        if (is_within(taken, report) ||
            (is_within(report, taken) && report.extension() == folder.extension)) {
            throw Problem(shown(junit),
                          fmt::format("--junit needs a name that {} does not use", folder.option));
        }
    }
}

// Throws a Problem if a file that this check may come to write or remove is not one that it may
// replace, or if two of its outputs are aimed at one file. It is asked before any work, so that a
// slip leaves everything as it was.
void check_destinations(const Suite& suite, const CheckCommand& command) {
    std::vector<OutputFolder> folders;
    if (suite.has_golden_folder()) {
        folders.push_back({"--golden", suite.golden_folder(), ".json", OutputKind::Trace});
    }
    if (command.update && suite.has_golden_folder()) {
        check_output_folder(folders.back(), suite);
    }
    if (command.actual && suite.has_golden_folder()) {
        folders.push_back(
            {"--actual", suite.output_folder_in(*command.actual), ".json", OutputKind::Trace});
        keep_apart_from_suite(folders.back(), suite);
        check_output_folder(folders.back(), suite);
    }
    if (command.report) {
        folders.push_back(
            {"--report", suite.output_folder_in(*command.report), ".html", OutputKind::Page});
        check_output_folder(folders.back(), suite);
    }
    if (command.junit && *command.junit != "-") {
        check_junit(path_from(*command.junit), folders);
    }
}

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

void list_scenarios(const Suite& suite) {
    for (const fs::path& scenario : suite.selected_scenarios()) {
        const fs::path path = suite.scenario_folder() / scenario;
        if (!fs::is_regular_file(path) || !ScenarioFile(path).loaded.is_class_library) {
            print(fmt::format("{}\t{}\n", printable(shown(path)),
                              printable(shown(suite.golden_folder()))));
        }
    }
}

Exit check_suites(const CheckCommand& command) {
    parse_scenario_options(command.scenario);  // So that a bad one is reported once.
    refuse_clashing_options(command);
    const std::vector<Suite> suites = find_suites(command);
    if (command.list) {
        std::ranges::for_each(suites, list_scenarios);
        return Exit::Success;
    }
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
        if (command.report && !command.scenario.variant) {
            remove_earlier_failures(
                {"--report", suite.output_folder_in(*command.report), ".html", OutputKind::Page},
                suite);
        }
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
    command.flag("--list", check.list, "Print only each scenario, a tab and its golden folder")
        .excludes(update)
        .excludes(list_changed);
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
