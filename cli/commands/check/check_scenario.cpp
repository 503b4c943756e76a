#include <algorithm>
#include <set>

#include "cli/commands/check/check.hpp"
#include "cli/commands/pictures.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/commands/suite_files.hpp"
#include "cli/system/console.hpp"
#include "sim/base/text.hpp"
#include "sim/judge/verdict.hpp"
#include "sim/trace/golden.hpp"
#include "sim/trace/reader.hpp"

namespace ticksim::cli {
namespace {

// Past this, nobody reads a golden file's changes in a review.
constexpr std::uintmax_t kLargeGoldenBytes = 256 << 10;

// "ticksim check --update LAST_WORD", with the folders that the command was given.
std::string update_command(const CheckCommand& command, const Suite& suite,
                           const std::string& last_word) {
    std::vector<std::string> words{command.program, "check", "--update"};
    if (command.scenarios) {
        words.insert(words.end(), {"--scenarios", *command.scenarios});
    }
    if (command.golden) {
        words.insert(words.end(), {"--golden", *command.golden});
    }
    if (!command.lint) {
        words.emplace_back("--no-lint");
    }
    words.push_back(last_word);
    if (last_word == "--prune" && !command.paths.empty()) {
        words.push_back(shown(suite.scenario_folder()));
    }
    return shell_command(words);
}

// Holds one variant of a scenario against its expectations, lint and its golden file, and updates
// that if the command says so. `relative` is the scenario's path in its folder. `result` comes with
// its scenario and variant, and keeps what was found even if a Problem is thrown.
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
        result_.golden = has_golden && suite_.has_golden_folder() ? shown(golden_) : "";
        file_.require_valid();
        result_.is_unjudged = !has_golden && !command_.lint && !scenario_.has_expectations();
        file_.run([&] {
            if (has_golden) {
                check_with_golden();
            } else {
                Run run(scenario_);
                play(run);
            }
            write_failure_files();
        });
    }

private:
    // The one run, in which expectations and findings are judged.
    void play(Run& run) {
        LintOptions options = file_.lint_options(command_.strict);
        options.shows_expected = false;
        RunReport report = judge(run, command_.lint ? options : quick(options));
        if (!command_.lint) {
            report.findings.clear();
        }
        if (report.failed_expectations.empty() && command_.shuffles > 0) {
            if (auto failure = try_shuffles(scenario_, command_.shuffles)) {
                report.failed_expectations = std::move(failure->changes);
                result_.failed_shuffle = failure->seed;
            }
        }
        file_.add_to(result_, std::move(report));
    }

    void refuse_shared_golden() const {
        std::optional<fs::path> other_owner = suite_.other_owner_of(relative_golden_, relative_);
        // The scenario "b@30fps" and the variant 30fps of the scenario "b".
        if (const auto namesake = suite_.scenario_before_at_sign(relative_);
            !other_owner && namesake && fs::is_regular_file(suite_.scenario_folder() / *namesake)) {
            const ScenarioFile other(suite_.scenario_folder() / *namesake);
            for (const std::string& variant : other.loaded.variants) {
                if (ascii_lower(shown(golden_of(*namesake, variant))) ==
                    ascii_lower(shown(relative_golden_))) {
                    other_owner = namesake;
                }
            }
        }
        if (other_owner) {
            throw Problem(
                result_.scenario,
                fmt::format("this scenario and {} would share the golden file {}",
                            shown(suite_.scenario_folder() / *other_owner), result_.golden),
                "rename one of the two");
        }
    }

    void check_with_golden() {
        if (!suite_.has_golden_folder()) {
            throw Problem(
                result_.scenario,
                "this is not under a suite's scenario folder, so it has no place for a golden file",
                "give it 'record: none'; or name its folder with --scenarios DIR, and its golden "
                "files' with --golden DIR");
        }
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
        result_.is_update_refused =
            is_stale_ && (!result_.failed_expectations.empty() || result_.first_error() != nullptr);
        if (result_.is_update_refused && command_.update && result_.status < Status::Failed) {
            result_.status = Status::Findings;
        }
        if (!is_stale_ || result_.is_update_refused) {
            return;
        }
        try {
            refuse_to_replace(golden_, OutputKind::Trace);
        } catch (const Problem& refusal) {
            result_.status = Status::Damaged;
            result_.errors.push_back(refusal.message());
            return;
        }
        result_.is_due_for_update = true;
        if (command_.update) {
            update_golden();
        } else if (result_.status != Status::Passed) {
            result_.accept_command = update_command(command_, suite_, result_.scenario);
        }
    }

    // Returns whether the run's bytes are the golden file's.
    bool compare_quickly(bool exists) {
        std::optional<InputFile> golden;
        StringSource nothing("");
        ComparingSink sink(exists ? static_cast<ByteSource&>(golden.emplace(golden_)) : nothing);
        Run run(scenario_);
        const auto trace = make_trace_observer(run.scenario(), sink);
        play(run.watch(*trace));
        return sink.is_identical();
    }

    // Returns whether an update should rewrite the golden file.
    bool compare_in_depth() {
        InputFile golden(golden_);
        const auto message_for = [&](const TraceError& error) {
            return Message{
                .file = golden.name(), .position = error.position(), .text = error.what()};
        };
        bool detail_differs = false;
        result_.ignored_luck = command_.ignore_luck;
        try {
            TraceDiff diff = diff_against(scenario_, golden, command_.ignore_luck);
            if (const std::optional<SourceOffset> place = place_of_change(scenario_, diff)) {
                result_.place_of_change = locate({.place = *place}, scenario_.source, file_.name);
            }
            result_.differences = std::move(diff.lines);
            detail_differs = diff.detail_differs || diff.is_older_format;
            result_.has_older_golden = diff.is_older_format;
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

    void save_trace(const fs::path& path) const {
        make_folder_for(path);
        OutputFile out(path, OutputKind::Trace);
        write_trace(scenario_, out);
        out.commit();
    }

    void update_golden() {
        save_trace(golden_);
        result_.status = Status::Updated;
        result_.errors.clear();
        result_.has_older_golden = false;
        const std::uintmax_t bytes = fs::file_size(golden_);
        if (bytes > kLargeGoldenBytes && scenario_.record.detail != Detail::Summary) {
            result_.golden_notes.push_back(
                {.severity = Severity::Warning,
                 .file = result_.golden,
                 .text = fmt::format("at {} KB this is too large to review; 'record: summary' "
                                     "writes about one line for each declaration",
                                     with_commas(bytes / 1000))});
        }
    }

    // The files of --actual and --report. What an earlier failure left would mislead, and goes.
    void write_failure_files() const {
        const bool has_failed = exit_for(result_.status) != Exit::Success;
        if (command_.actual && suite_.has_golden_folder()) {
            const fs::path path = suite_.output_folder_in(*command_.actual) / relative_golden_;
            if (has_failed && is_stale_) {
                save_trace(path);
            } else {
                remove_output(path, OutputKind::Trace);
            }
        }
        if (!command_.report) {
            return;
        }
        const fs::path path = (suite_.output_folder_in(*command_.report) / relative_golden_)
                                  .replace_extension(".html");
        if (!has_failed) {
            remove_output(path, OutputKind::Page);
            return;
        }
        make_folder_for(path);
        OutputFile page(path, OutputKind::Page);
        write_failure_page(file_, golden_, result_, page, command_.scenario, command_.strict);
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

// Finds the golden files that a scenario has left behind, since it lost a variant or needs none.
class LeftoverSearch {
public:
    LeftoverSearch(fs::path relative, const Suite& suite, const CheckCommand& command,
                   std::vector<CheckResult>& results)
        : relative_(std::move(relative)), suite_(suite), command_(command), results_(results) {}

    void add_obsolete_of(const ScenarioFile& file) {
        if (file.loaded.is_class_library) {
            add_obsolete({}, "holds only classes");
            return;
        }
        if (!file.loaded.is_valid) {
            return;
        }
        if (!file.loaded.scenario.record.has_golden_file) {
            add_obsolete({}, "has 'record: none'");
            return;
        }
        std::set<std::string> wanted;
        for (const std::string& variant : variants_to_run(file.loaded.variants)) {
            wanted.insert(ascii_lower(shown(golden_of(relative_, variant))));
        }
        add_obsolete(wanted,
                     file.loaded.variants.empty() ? "has no variants" : "has other variants");
    }

private:
    void add_obsolete(const std::set<std::string>& wanted, std::string_view why) {
        // Another scenario may still need the file: a.yml shares a.json with a.yaml, and the
        // variant 30fps of b.yaml shares b@30fps.json with b@30fps.yaml.
        if (command_.scenario.changes_the_run() ||
            suite_.other_owner_of(golden_of(relative_), relative_)) {
            return;
        }
        for (const fs::path& golden : suite_.traces_named_after(relative_)) {
            const bool may_be_a_variant =
                golden == golden_of(relative_) && suite_.scenario_before_at_sign(relative_);
            if (!wanted.contains(ascii_lower(shown(golden))) && !may_be_a_variant &&
                is_trace(suite_.golden_folder() / golden)) {
                results_.push_back(check_obsolete(
                    golden, fmt::format("{} {}", shown(suite_.scenario_folder() / relative_), why),
                    suite_, command_));
            }
        }
    }

    fs::path relative_;
    const Suite& suite_;
    const CheckCommand& command_;
    std::vector<CheckResult>& results_;
};

}  // namespace

std::vector<CheckResult> check_scenario(const fs::path& scenario, const Suite& suite,
                                        const CheckCommand& command) {
    const fs::path path = suite.scenario_folder() / scenario;
    std::vector<CheckResult> results;
    try {
        if (fs::is_other(path)) {
            throw Problem(shown(path), "this is a pipe or a device, not a file");
        }
        ScenarioFile first(path, command.scenario);
        results = judge_variants(first, [&](const ScenarioFile& file, CheckResult& result) {
            VariantCheck(file, scenario, suite, command, result).run();
        });
        LeftoverSearch(scenario, suite, command, results).add_obsolete_of(first);
    } catch (const std::exception&) {
        results.push_back(result_of_current_problem(
            {.scenario = shown(path),
             .golden = shown(suite.golden_folder() / golden_of(scenario))}));
    }
    return results;
}

CheckResult check_obsolete(const fs::path& golden, std::string why, const Suite& suite,
                           const CheckCommand& command) {
    const fs::path path = suite.golden_folder() / golden;
    const bool removes = command.prune && command.update;
    CheckResult result{.status = removes ? Status::Pruned : Status::Obsolete,
                       .golden = shown(path),
                       .why_obsolete = std::move(why),
                       .is_due_for_update = command.prune && command.list_changed,
                       .accept_command = removes ? "" : update_command(command, suite, "--prune")};
    try {
        if (removes) {
            remove_output(path, OutputKind::Trace);
        }
    } catch (const std::exception&) {
        return result_of_current_problem(std::move(result));
    }
    return result;
}

}  // namespace ticksim::cli
