#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/system/problem.hpp"
#include "sim/base/message.hpp"
#include "sim/tools/lint/findings.hpp"

// Lint's findings, for people and for machines.
namespace ticksim::cli {

// A finding with all that it takes to show it once its scenario is gone.
struct LocatedFinding {
    LintFinding finding;
    Message where;       // Its text, if any, says where the class on that line was used.
    std::string frames;  // In words: "frames 1-3".
    std::vector<std::string> variants;  // Those that have it. The rest is about the first.
    bool is_in_every_variant = true;
};

// What lint made of one scenario, in all of its variants.
struct LintedFile {
    std::string name;
    bool has_run = false;
    bool is_scenario = true;      // A file that only holds classes is passed over.
    std::vector<Message> asides;  // Errors, and the warnings that have no code.
    std::vector<LocatedFinding> findings;
    std::vector<std::string> variants;  // Those that were linted.

    std::size_t count(Severity severity) const;
    Exit exit() const;
};

// Its text ends in the code, and its help is the mend.
Message finding_as_message(const LocatedFinding& found);

// The lines between the message and the mend: the frames, the variants, and the causes.
std::vector<std::string> notes_of(const LocatedFinding& found);

std::string finding_as_text(const LocatedFinding& found, Style style);
std::string finding_as_annotation(const LocatedFinding& found);

// One object on one line, without a line end.
std::string finding_as_json(const LocatedFinding& found);

// A test case for each variant of each file, which fails if it has an error.
std::string lint_junit_report(std::span<const LintedFile> files);

// SARIF 2.1.0, which code scanning services and editors read.
std::string sarif_report(std::span<const LintedFile> files);

}  // namespace ticksim::cli
