#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/system/problem.hpp"
#include "sim/base/diagnostics.hpp"
#include "sim/base/enum_words.hpp"
#include "sim/model/scenario.hpp"

// What `check`, `lint` and `run` find out about a scenario, before it is put into a report.
namespace ticksim::cli {

// A finding with all that it takes to show it once its scenario is gone.
struct LocatedFinding {
    Finding finding;
    Message where;       // Its text, if any, says where the class on that line was used.
    std::string frames;  // In words: "frames 1-3".

    // merge_variants() sets these.
    std::vector<std::string> variants;  // Those that have it. The rest is about the first.
    bool is_in_every_variant = true;
    bool is_repeat = false;  // An earlier variant has it too, and shows it.

    bool is_error() const { return finding.severity == Severity::Error; }
    std::string text() const { return finding.message + where.text; }
};

LocatedFinding locate(Finding finding, const Scenario& scenario, const std::string& file);

// Its text ends in the code.
Message finding_as_message(const LocatedFinding& found);

// The lines between the message and the help: the frames, the variants, and the causes.
std::vector<std::string> notes_of(const LocatedFinding& found);

std::string finding_as_text(const LocatedFinding& found, Style style);

// In order of gravity.
enum class Status : std::uint8_t {
    Passed,
    Updated,
    Pruned,
    Findings,
    Different,
    Missing,
    Obsolete,
    Failed,
    Damaged,
    Error
};

constexpr Words<10> words_of(Status /*tag*/) {
    return {"passed",  "updated",  "pruned", "findings", "different",
            "missing", "obsolete", "failed", "damaged",  "error"};
}

constexpr Exit exit_for(Status status) {
    if (status >= Status::Damaged) {
        return Exit::Trouble;
    }
    return status >= Status::Findings ? Exit::Difference : Exit::Success;
}

// What a command made of one variant of a scenario, or of one obsolete golden file.
struct CheckResult {
    Status status = Status::Passed;
    std::string scenario;  // Empty for an obsolete golden file.
    std::string variant;   // Empty if the scenario has none.
    std::string golden;    // Empty if only expectations are judged.
    bool is_unjudged =
        false;  // It has no golden file and no expectation, and findings are left out.
    std::string why_obsolete;
    bool has_older_golden = false;   // It is a ticksim-trace/1, and was compared on what it holds.
    bool is_due_for_update = false;  // `--update` wrote its golden file, or would write it.
    bool is_update_refused = false;  // It would, but for an error or a failed expectation.
    std::vector<std::string> differences;
    bool ignored_luck = false;               // In finding them.
    std::optional<Message> place_of_change;  // The line that the first difference is about.
    std::vector<Message> failed_expectations;
    std::optional<std::uint64_t> failed_shuffle;  // The seed, if they fail only in a shuffle.
    std::vector<Message> errors;
    std::vector<LocatedFinding> findings;
    std::vector<Message> golden_notes;  // Warnings about the golden file.
    std::string accept_command;
    double seconds = 0;

    const std::string& file() const { return scenario.empty() ? golden : scenario; }
    std::string name() const { return variant.empty() ? file() : file() + "@" + variant; }

    // The first finding that is an error; null if there is none.
    const LocatedFinding* first_error() const {
        const auto found = std::ranges::find_if(findings, &LocatedFinding::is_error);
        return found == findings.end() ? nullptr : &*found;
    }
};

// The variants of one file mostly have the same findings and messages. Each is shown once.

// Marks each finding that an earlier variant has too. `all_variants` counts those of the file, run
// or not.
void merge_variants(std::span<CheckResult> results, std::size_t all_variants);

// Each message of `list` once. One that only some of the variants have says which.
std::vector<Message> merged_messages(std::span<const CheckResult> results,
                                     std::vector<Message> CheckResult::*list);

Exit worst_exit(std::span<const CheckResult> results);

}  // namespace ticksim::cli
