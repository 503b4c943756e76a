#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/reports/lint_report.hpp"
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

// What `check` made of one variant of a scenario, or of one obsolete golden file.
struct CheckResult {
    Status status = Status::Passed;
    std::string scenario;  // Empty for an obsolete golden file.
    std::string variant;   // Empty if the scenario has none.
    std::string golden;    // Empty if only expectations are judged.
    std::string why_obsolete;
    bool is_due_for_update = false;  // `--update` wrote its golden file, or would write it.
    std::vector<std::string> differences;
    bool ignored_luck = false;               // In finding them.
    std::optional<Message> place_of_change;  // The line that the first difference is about.
    std::vector<Message> failed_expectations;
    std::optional<std::uint64_t> failed_shuffle;  // The seed, if they fail only in a shuffle.
    std::vector<Message> errors;
    std::vector<Message> warnings;
    std::vector<LocatedFinding> findings;  // Of `--lint`.
    std::string accept_command;
    double seconds = 0;

    const std::string& file() const { return scenario.empty() ? golden : scenario; }
    std::string name() const { return variant.empty() ? file() : file() + "@" + variant; }
};

}  // namespace ticksim::cli
