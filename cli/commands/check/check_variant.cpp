#include "cli/commands/check/check_variant.hpp"

#include <algorithm>

#include "cli/commands/pictures.hpp"
#include "cli/system/shell.hpp"
#include "sim/base/text.hpp"
#include "sim/judge/shuffle.hpp"
#include "sim/judge/verdict.hpp"
#include "sim/trace/golden.hpp"
#include "sim/trace/reader.hpp"

namespace ticksim::cli {
namespace {

// Past this, nobody reads a golden file's changes in a review.
constexpr std::uintmax_t kLargeGoldenBytes = 256 << 10;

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
            leave_evidence();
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
    void leave_evidence() const {
        const bool has_failed = exit_for(result_.status) != Exit::Success;
        if (command_.actual && suite_.has_golden_folder()) {
            const fs::path path = suite_.evidence_in(*command_.actual) / relative_golden_;
            if (has_failed && is_stale_) {
                save_trace(path);
            } else {
                remove_output(path, OutputKind::Trace);
            }
        }
        if (!command_.report) {
            return;
        }
        const fs::path path =
            (suite_.evidence_in(*command_.report) / relative_golden_).replace_extension(".html");
        if (!has_failed) {
            remove_output(path, OutputKind::Page);
            return;
        }
        make_folder_for(path);
        OutputFile page(path, OutputKind::Page);
        write_failure_page(file_, golden_, result_, page, command_.scenario);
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

}  // namespace

void check_variant(const ScenarioFile& file, const fs::path& relative, const Suite& suite,
                   const CheckCommand& command, CheckResult& result) {
    VariantCheck(file, relative, suite, command, result).run();
}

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

}  // namespace ticksim::cli
