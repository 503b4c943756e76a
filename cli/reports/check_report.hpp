#pragma once

#include <span>
#include <string>

#include "cli/reports/check_result.hpp"

// The results of `check`, for people and for machines.
namespace ticksim::cli {

// Empty for a result that passed. Errors are left out, since they go to standard error.
std::string text_report(const CheckResult& result, Style style);
std::string closing_count(std::span<const CheckResult> results);

std::string github_annotations(const CheckResult& result);
std::string json_report(std::span<const CheckResult> all, bool has_lint);
std::string junit_report(std::span<const CheckResult> results);

}  // namespace ticksim::cli
