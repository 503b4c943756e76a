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
        note_expectations(judge(scenario_));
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
            result_.accept_command = update_command(command_, result_.scenario);
        }
    }

    // The run in which expectations are judged. Returns whether its bytes are the golden file's.
    bool compare_quickly(bool exists) {
        std::optional<InputFile> golden;
        StringSource nothing("");
        ComparingSink sink(exists ? static_cast<ByteSource&>(golden.emplace(golden_)) : nothing);
        const auto trace = make_trace_observer(scenario_, sink);
        note_expectations(judge(scenario_, {.observers = {trace.get()}}));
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

    // The files of --actual and --report. What an earlier failure left would mislead, and goes.
    void leave_evidence() const {
        const bool has_failed = exit_for(result_.status) != Exit::Success;
        if (command_.actual) {
            const fs::path path = path_from(*command_.actual) / relative_golden_;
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
            (path_from(*command_.report) / relative_golden_).replace_extension(".html");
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

}  // namespace ticksim::cli
