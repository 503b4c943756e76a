#pragma once

#include <string>
#include <vector>

#include "cli/system/problem.hpp"
#include "sim/model/vocabulary.hpp"

namespace ticksim::cli {

// In order of gravity.
enum class Status : std::uint8_t {
    Passed,
    Updated,
    Pruned,
    Different,
    Missing,
    Obsolete,
    Failed,
    Damaged,
    Error
};

constexpr Words<9> words_of(Status /*tag*/) {
    return {"passed",   "updated", "pruned",  "different", "missing",
            "obsolete", "failed",  "damaged", "error"};
}

constexpr Exit exit_for(Status status) {
    if (status >= Status::Damaged) {
        return Exit::Trouble;
    }
    return status >= Status::Different ? Exit::Difference : Exit::Success;
}

// What became of one case.
struct Outcome {
    Status status = Status::Passed;
    std::string scenario;  // Empty for an obsolete golden file.
    std::string golden;
    std::vector<std::string> differences;
    std::vector<Message> failed_expectations;
    std::vector<Message> errors;
    std::vector<Message> warnings;
    std::string accept_command;

    const std::string& name() const { return scenario.empty() ? golden : scenario; }
};

}  // namespace ticksim::cli
