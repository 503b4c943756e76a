#include "cli/commands/check_case.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include "cli/commands/lint_command.hpp"
#include "cli/commands/pictures.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/commands/scenario_search.hpp"
#include "cli/system/file_kind.hpp"
#include "cli/system/platform.hpp"
#include "cli/system/shell.hpp"
#include "sim/base/text.hpp"
#include "sim/run/shuffle.hpp"
#include "sim/trace/golden.hpp"
#include "sim/trace/reader.hpp"

namespace ticksim::cli {
namespace {

// Past this, nobody reads a golden file's changes in a review.
constexpr std::uintmax_t kLargeGoldenBytes = 256 << 10;

std::string update_command(const CheckCommand& command, const std::string& last_word) {
    std::vector<std::string> words{command.program, "check", "--update"};
    if (command.scenarios != command.suite.scenarios) {
        words.insert(words.end(), {"--scenarios", command.scenarios});
    }
    if (command.golden != command.suite.golden) {
        words.insert(words.end(), {"--golden", command.golden});
    }
    words.push_back(last_word);
    return shell_command(words);
}

void note_current_problem(CheckResult& result) {
    result.status = Status::Error;
    result.errors.push_back(current_problem(result.file()));
}

// Checks one variant of one scenario.
class VariantCheck {
public:
    VariantCheck(const ScenarioFile& file, const fs::path& relative, const Suite& suite,
                 const CheckCommand& command, CheckResult& result)
        : file_(file),
          scenario_(file.loaded.scenario),
          suite_(suite),
          command_(command),
          result_(result),
          relative_(relative),
          relative_golden_(golden_of(relative, result.variant)),
          golden_(suite.golden_folder() / relative_golden_) {}

    void run() {
        const bool has_golden = !command_.scenario.changes_the_run() &&
                                (!file_.loaded.is_valid || scenario_.record.has_golden_file);
        result_.golden = has_golden ? shown(golden_) : "";
        if (!file_.loaded.is_valid) {
            result_.status = Status::Error;
            result_.errors = file_.locate_all(file_.loaded.diagnostics);
            return;
        }
        file_.run([&] {
            has_golden ? check_with_golden() : check_expectations_only();
            leave_evidence();
        });
    }

private:
    void note_expectations(const RunReport& report) {
        result_.warnings = file_.warnings(report.warnings);
        result_.failed_expectations = file_.locate_all(report.failed_expectations);
        if (report.failed_expectations.empty() && command_.shuffles > 0) {
            if (const auto failure = try_shuffles(scenario_, command_.shuffles)) {
                result_.failed_expectations = file_.locate_all(failure->changes);
                result_.failed_shuffle = failure->seed;
            }
        }
        if (!result_.failed_expectations.empty()) {
            result_.status = Status::Failed;
        }
    }

    void check_expectations_only() {
        MeshSink unused;
        note_expectations(run_scenario(scenario_, unused));
        if (!scenario_.record.has_golden_file && scenario_.expectations.empty()) {
            result_.warnings.push_back(locate(
                {Severity::Warning, scenario_.record.place,
                 "with no golden file and no expectation, nothing is checked but that it runs",
                 "add 'expect', or write 'record: {detail: summary}'"},
                scenario_.source, file_.name));
        }
    }

    void refuse_shared_golden() const {
        std::optional<fs::path> rival = suite_.rival_for(relative_golden_, relative_);
        // The scenario "b@30fps" and the variant 30fps of the scenario "b".
        if (const auto namesake = suite_.namesake_of(relative_);
            !rival && namesake && fs::is_regular_file(suite_.scenario_folder() / *namesake)) {
            const ScenarioFile other(suite_.scenario_folder() / *namesake);
            for (const std::string& variant : other.loaded.variants) {
                if (ascii_lower(shown(golden_of(*namesake, variant))) ==
                    ascii_lower(shown(relative_golden_))) {
                    rival = namesake;
                }
            }
        }
        if (rival) {
            throw Problem(result_.scenario,
                          fmt::format("this scenario and {} would share the golden file {}",
                                      shown(suite_.scenario_folder() / *rival), result_.golden),
                          "rename one of the two");
        }
    }

    void check_with_golden() {
        refuse_shared_golden();
        if (fs::is_other(golden_)) {
            throw Problem(result_.golden, "this golden file is a pipe or a device, not a file");
        }
        const bool exists = fs::exists(golden_);
        const bool is_identical = compare_quickly(exists);
        if (exists && fs::equivalent(golden_, suite_.scenario_folder() / relative_)) {
            throw Problem(
                result_.scenario, "this scenario would be its own golden file",
                "give it the extension .yaml, or give golden files a folder of their own");
        }
        if (!exists) {
            result_.status = std::max(result_.status, Status::Missing);
        }
        is_stale_ = !exists || (!is_identical && compare_in_depth());
        if (!is_stale_ || !result_.failed_expectations.empty()) {
            return;
        }
        refuse_to_replace(golden_, Content::Golden);
        result_.is_due_for_update = true;
        if (command_.update) {
            update_golden();
        } else if (result_.status != Status::Passed) {
            result_.accept_command = update_command(command_, result_.scenario);
        }
    }

    // The run in which expectations are judged. Returns whether its bytes are the golden file's.
    bool compare_quickly(bool exists) {
        std::optional<InputFile> golden;
        StringSource nothing("");
        const ByteComparison comparison = compare_bytes(
            scenario_, exists ? static_cast<ByteSource&>(golden.emplace(golden_)) : nothing);
        note_expectations(comparison.report);
        return comparison.is_identical;
    }

    // Returns whether an update should rewrite the golden file.
    bool compare_in_depth() {
        InputFile golden(golden_);
        const auto message_for = [&](const TraceError& error) {
            return Message{
                .file = golden.name(), .position = error.position(), .text = error.what()};
        };
        bool detail_differs = false;
        try {
            TraceDiff diff = diff_against(scenario_, golden, command_.ignore_luck);
            if (const std::optional<SourceOffset> place = place_of_change(scenario_, diff)) {
                result_.place_of_change = locate({.place = *place}, scenario_.source, file_.name);
            }
            result_.differences = std::move(diff.lines);
            detail_differs = diff.detail_differs;
        } catch (const SummaryMismatch& mismatch) {
            result_.differences = {
                mismatch.is_from(golden)
                    ? "the golden file is a summary, and the scenario no longer asks for one"
                    : "the scenario asks for a summary, and the golden file is not one"};
        } catch (const TraceVersionError& error) {
            throw Problem(message_for(error));
        } catch (const TraceError& error) {
            if (!error.is_from(golden)) {
                throw Problem(result_.scenario,
                              fmt::format("its trace cannot be compared: {}", error.what()),
                              "make it smaller with 'record'");
            }
            result_.status = Status::Damaged;
            result_.errors.push_back(message_for(error));
            return true;
        }
        if (!result_.differences.empty()) {
            result_.status = std::max(result_.status, Status::Different);
        }
        return detail_differs || !result_.differences.empty();
    }

    void save_trace(const fs::path& path, Content content) const {
        make_folder_for(path);
        OutputFile out(path, content);
        write_trace(scenario_, out);
        out.commit();
    }

    void update_golden() {
        save_trace(golden_, Content::Golden);
        result_.status = Status::Updated;
        result_.errors.clear();
        const std::uintmax_t bytes = fs::file_size(golden_);
        if (bytes > kLargeGoldenBytes && scenario_.record.detail != Detail::Summary) {
            result_.warnings.push_back(
                {.severity = Severity::Warning,
                 .file = result_.golden,
                 .text = fmt::format(
                     "at {} KB this is too large to review; 'record: {{detail: summary}}' "
                     "writes about one line for each declaration",
                     with_commas(bytes / 1000))});
        }
    }

    // What an earlier failure left would mislead, and goes; but only if it is that kind of file.
    void remove_leftover(const fs::path& path, FileKind kind) const {
        const bool could_be_golden = kind == FileKind::Trace &&
                                     is_within(real_path(path), real_path(suite_.golden_folder()));
        if (!could_be_golden && kind_of_file(path) == kind) {
            fs::remove(path);
        }
    }

    // The files of --actual and --report.
    void leave_evidence() const {
        const bool has_failed = exit_for(result_.status) != Exit::Success;
        if (command_.actual) {
            const fs::path path = path_from(*command_.actual) / relative_golden_;
            has_failed&& is_stale_ ? save_trace(path, Content::Report)
                                   : remove_leftover(path, FileKind::Trace);
        }
        if (!command_.report) {
            return;
        }
        const fs::path path =
            (path_from(*command_.report) / relative_golden_).replace_extension(".html");
        if (!has_failed) {
            remove_leftover(path, FileKind::Page);
            return;
        }
        make_folder_for(path);
        OutputFile page(path);
        write_failure_page(file_, golden_, result_, page);
        page.commit();
    }

    const ScenarioFile& file_;
    const Scenario& scenario_;
    const Suite& suite_;
    const CheckCommand& command_;
    CheckResult& result_;
    fs::path relative_;  // The scenario's path, in its folder.
    fs::path relative_golden_;
    fs::path golden_;
    bool is_stale_ = false;  // The golden file is not what an update would write.
};

// Checks one scenario file: its variants, the golden files that it has left behind, and its lint.
class ScenarioCheck {
public:
    ScenarioCheck(const fs::path& relative, const Suite& suite, const CheckCommand& command)
        : relative_(relative),
          path_(suite.scenario_folder() / relative),
          suite_(suite),
          command_(command) {}

    std::vector<CheckResult> run() {
        try {
            check_variants();
        } catch (const std::exception&) {
            note_current_problem(results_.emplace_back(
                CheckResult{.scenario = shown(path_),
                            .golden = shown(suite_.golden_folder() / golden_of(relative_))}));
        }
        return std::move(results_);
    }

private:
    using Clock = std::chrono::steady_clock;

    void check_variants() {
        if (fs::is_other(path_)) {
            throw Problem(shown(path_), "this is a pipe or a device, not a file");
        }
        ScenarioOptions options = command_.scenario;
        options.variant.reset();
        const ScenarioFile first(path_, options);
        if (first.loaded.is_class_library) {
            add_obsolete({}, "holds only classes");
            return;
        }
        const std::vector<std::string>& variants = first.loaded.variants;
        // A file that does not load may not have shown its variants, and must not be passed over.
        if (variants.empty() && (!command_.scenario.variant || !first.loaded.is_valid)) {
            check_variant(first, "");
        }
        for (const std::string& variant : variants) {
            if (ascii_lower(command_.scenario.variant.value_or(variant)) == ascii_lower(variant)) {
                variant == first.loaded.variant
                    ? check_variant(first, variant)
                    : check_variant(first.with_variant(variant), variant);
            }
        }
        if (command_.lint && !results_.empty()) {
            add_findings();
        }
        if (first.loaded.is_valid) {
            add_obsolete_of(first);
        }
    }

    void check_variant(const ScenarioFile& file, const std::string& variant) {
        CheckResult& result =
            results_.emplace_back(CheckResult{.scenario = shown(path_), .variant = variant});
        try {
            VariantCheck(file, relative_, suite_, command_, result).run();
        } catch (const std::exception&) {
            note_current_problem(result);
        }
        const Clock::time_point now = Clock::now();
        result.seconds = std::chrono::duration<double>(now - std::exchange(start_, now)).count();
    }

    // Each finding goes to the first variant that has it, and fails all that have it.
    void add_findings() {
        LintSettings settings = command_.suite.lint;
        settings.strict = command_.strict;
        LintedFile linted = lint_file(path_, settings, command_.scenario);
        if (!linted.has_run &&
            std::ranges::count(results_, Status::Error, &CheckResult::status) == 0) {
            results_.front().status = Status::Error;
            results_.front().errors = std::move(linted.asides);
        }
        for (const LocatedFinding& found : linted.findings) {
            bool is_given = false;
            for (CheckResult& result : results_) {
                if (!found.variants.empty() && !result.variant.empty() &&
                    std::ranges::count(found.variants, result.variant) == 0) {
                    continue;
                }
                if (!std::exchange(is_given, true)) {
                    result.findings.push_back(found);
                }
                if (finding_as_message(found).severity == Severity::Error) {
                    result.status = std::max(result.status, Status::Findings);
                }
            }
        }
    }

    void add_obsolete_of(const ScenarioFile& file) {
        if (!file.loaded.scenario.record.has_golden_file) {
            add_obsolete({}, "has 'record: none'");
            return;
        }
        std::set<std::string> wanted;
        for (const std::string& variant :
             file.loaded.variants.empty() ? std::vector<std::string>{""} : file.loaded.variants) {
            wanted.insert(ascii_lower(shown(golden_of(relative_, variant))));
        }
        add_obsolete(wanted,
                     file.loaded.variants.empty() ? "has no variants" : "has other variants");
    }

    void add_obsolete(const std::set<std::string>& wanted, std::string_view why) {
        // A rival may need the files that this scenario does not, and so may a namesake's variant.
        if (command_.scenario.changes_the_run() ||
            suite_.rival_for(golden_of(relative_), relative_)) {
            return;
        }
        for (const fs::path& golden : suite_.traces_named_after(relative_)) {
            const bool may_be_a_variant =
                golden == golden_of(relative_) && suite_.namesake_of(relative_);
            if (!wanted.contains(ascii_lower(shown(golden))) && !may_be_a_variant &&
                is_trace(suite_.golden_folder() / golden)) {
                results_.push_back(check_obsolete(golden, fmt::format("{} {}", shown(path_), why),
                                                  suite_, command_));
            }
        }
    }

    fs::path relative_;
    fs::path path_;
    const Suite& suite_;
    const CheckCommand& command_;
    std::vector<CheckResult> results_;
    Clock::time_point start_ = Clock::now();
};

}  // namespace

std::vector<CheckResult> check_scenario(const fs::path& scenario, const Suite& suite,
                                        const CheckCommand& command) {
    return ScenarioCheck(scenario, suite, command).run();
}

CheckResult check_obsolete(const fs::path& golden, std::string why, const Suite& suite,
                           const CheckCommand& command) {
    const fs::path path = suite.golden_folder() / golden;
    CheckResult result{.status = command.prune ? Status::Pruned : Status::Obsolete,
                       .golden = shown(path),
                       .why_obsolete = std::move(why),
                       .accept_command = command.prune ? "" : update_command(command, "--prune")};
    try {
        if (command.prune) {
            fs::remove(path);
        }
    } catch (const std::exception&) {
        note_current_problem(result);
    }
    return result;
}

}  // namespace ticksim::cli
