#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/base/message.hpp"
#include "sim/model/scenario.hpp"

// A finding in each format. Every command that shows one uses these.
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
};

LocatedFinding locate(Finding finding, const Scenario& scenario, const std::string& file);

// Its text ends in the code.
Message finding_as_message(const LocatedFinding& found);

// The lines between the message and the help: the frames, the variants, and the causes.
std::vector<std::string> notes_of(const LocatedFinding& found);

std::string finding_as_text(const LocatedFinding& found, Style style);

// One object on one line, without a line end.
std::string finding_as_json(const LocatedFinding& found);

}  // namespace ticksim::cli
