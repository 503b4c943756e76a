#pragma once

#include <span>
#include <string>

#include "cli/reports/check_result.hpp"

// The results of `check` and `lint`, for people and for machines.
namespace ticksim::cli {

// The findings of one file, each once and in file order.
std::vector<const LocatedFinding*> findings_to_show(std::span<const CheckResult> results);
std::string findings_text(std::span<const CheckResult> results, Style style);

// Of `check`: empty for a result that passed. Errors are left out, since they go to standard error.
std::string text_report(const CheckResult& result, Style style);

// One line for the whole suite; empty if no golden file is of the older format.
std::string older_format_note(std::span<const CheckResult> results);
std::string closing_count(std::span<const CheckResult> results);

std::string github_annotations(std::span<const CheckResult> results);  // Of one file.
std::string json_report(std::span<const CheckResult> all, bool has_lint);
std::string junit_report(std::span<const CheckResult> results);

// SARIF 2.1.0, which code scanning services and editors read.
std::string sarif_report(std::span<const CheckResult> results);

}  // namespace ticksim::cli
