#include <algorithm>
#include <set>

#include "cli/commands/commands.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/commands/scenario_search.hpp"
#include "cli/reports/lint_report.hpp"
#include "cli/system/console.hpp"
#include "cli/system/parallel.hpp"
#include "sim/base/text.hpp"
#include "sim/tools/lint/lint.hpp"

namespace ticksim::cli {
namespace {

struct LintedFile {
    bool has_run = false;
    std::vector<Message> asides;  // Errors and warnings.
    std::vector<std::pair<LintFinding, Message>> findings;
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
    for (const std::string& typed : paths.empty() ? std::vector{CheckCommand{}.scenarios} : paths) {
        for (const fs::path& file : scenarios_in(typed)) {
            if (seen.insert(fs::absolute(file).lexically_normal()).second) {
                files.push_back(file);
            }
        }
    }
    return files;
}

LintedFile lint_file(const fs::path& path) {
    try {
        ScenarioFile file(path);
        if (!file.loaded.is_valid) {
            return {.asides = file.locate_all(file.loaded.diagnostics)};
        }
        const Scenario& scenario = file.loaded.scenario;
        LintReport report = file.run([&] { return lint(scenario); });
        std::erase_if(file.loaded.diagnostics, has_lint_code);
        LintedFile linted{.has_run = true, .asides = file.warnings(report.warnings)};
        for (LintFinding& finding : report.findings) {
            Message where = locate({Severity::Warning, finding.place}, scenario.source, file.name);
            linted.findings.emplace_back(std::move(finding), std::move(where));
        }
        return linted;
    } catch (const std::exception&) {
        return {.asides = {current_problem(shown(path))}};
    }
}

// Prints each file's outcome as it comes, and keeps count.
class LintPrinter {
public:
    explicit LintPrinter(const LintCommand& command)
        : as_json_(command.format == "json"), annotates_(command.github) {}

    void show(const LintedFile& file) {
        ++(file.has_run ? linted_ : refused_);
        print_messages(file.asides);
        for (const Message& aside : file.asides) {
            print(annotates_ ? github_annotation(aside) : "");
        }
        for (const auto& [finding, where] : file.findings) {
            const bool is_first = findings_++ == 0;
            print(as_json_ ? fmt::format("{}{}", is_first ? "[\n  " : ",\n  ",
                                         finding_as_json(finding, where))
                           : finding_as_text(finding, where, style_));
            print(annotates_ ? finding_as_annotation(finding, where) : "");
        }
    }

    Exit finish() const {
        if (as_json_) {
            print(findings_ == 0 ? "[]\n" : "\n]\n");
        } else {
            print(fmt::format("{} in {}{}\n",
                              findings_ == 0 ? "no findings" : counted(findings_, "finding"),
                              counted(linted_, "scenario"),
                              refused_ == 0 ? "" : fmt::format("; {} could not be run", refused_)));
        }
        if (refused_ > 0) {
            return Exit::Trouble;
        }
        return findings_ > 0 ? Exit::Difference : Exit::Success;
    }

private:
    bool as_json_;
    bool annotates_;
    Style style_ = style_of(stdout);
    std::size_t linted_ = 0;
    std::size_t refused_ = 0;
    std::size_t findings_ = 0;
};

}  // namespace

Exit LintCommand::execute() const {
    if (github && format == "json") {
        throw Problem("ticksim", "--github and --format json cannot share standard output");
    }
    const std::vector<fs::path> files = files_to_lint(paths);
    std::vector<LintedFile> outcomes(files.size());
    LintPrinter printer(*this);
    ProgressLine progress("linted", files.size());
    for_each_in_parallel(
        files.size(), 0, [&](std::size_t i) { outcomes[i] = lint_file(files[i]); },
        [&](std::size_t i) {
            progress.clear();
            printer.show(std::exchange(outcomes[i], {}));
            progress.show(i + 1);
        });
    progress.clear();
    return printer.finish();
}

}  // namespace ticksim::cli
