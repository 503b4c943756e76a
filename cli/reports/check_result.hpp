#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/reports/findings.hpp"
#include "cli/system/problem.hpp"
#include "sim/base/enum_words.hpp"

namespace ticksim::cli {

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

// The results of one file mostly share their findings and their messages, which are shown once.

// Marks each finding that an earlier variant has too. `all_variants` counts those of the file, run
// or not.
void merge_variants(std::span<CheckResult> results, std::size_t all_variants);

// Each message of `list` once. One that only some of the variants have says which.
std::vector<Message> merged_messages(std::span<const CheckResult> results,
                                     std::vector<Message> CheckResult::*list);

Exit worst_exit(std::span<const CheckResult> results);

}  // namespace ticksim::cli
