#pragma once

#include <span>
#include <string>

#include "cli/reports/outcome.hpp"

// The outcomes of `check`, for people and for machines.
namespace ticksim::cli {

// What is the matter, in a few words.
std::string summary_of(const Outcome& outcome);

// The lines that back the summary up, but for errors, which go to standard error.
std::vector<std::string> details_of(const Outcome& outcome);

// Empty for a case that passed.
std::string text_report(const Outcome& outcome, Style style);
std::string closing_count(std::span<const Outcome> outcomes);

std::string github_annotations(const Outcome& outcome);
std::string json_report(std::span<const Outcome> outcomes);
std::string junit_report(std::span<const Outcome> outcomes);

}  // namespace ticksim::cli
