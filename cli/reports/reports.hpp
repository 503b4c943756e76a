#pragma once

#include <span>
#include <string>

#include "cli/reports/results.hpp"
#include "sim/explain/compare.hpp"

namespace ticksim::cli {

// Results, put into words for people and into formats for machines. What is JSON is defined in
// json_reports.cpp, since its library is slow to compile.

// The findings of one file, each once and in file order.
std::vector<const LocatedFinding*> findings_to_show(std::span<const CheckResult> results);
std::string findings_text(std::span<const CheckResult> results, Style style);

// Of `check`: empty for a result that passed. Errors are left out, since they go to standard error.
std::string text_report(const CheckResult& result, Style style);

// One line for the whole suite; empty if no golden file is of the older format.
std::string older_format_note(std::span<const CheckResult> results);
std::string closing_count(std::span<const CheckResult> results);

// GitHub finds a file only by its path from the root of the repository, wherever a step runs. This
// is the path from GITHUB_WORKSPACE, if that is set and holds the file; else the path as it is.
std::string workspace_path(const std::string& file);

std::string github_annotations(std::span<const CheckResult> results);  // Of one file.
std::string junit_report(std::span<const CheckResult> results);

// The format ticksim-check/1.
std::string json_report(std::span<const CheckResult> all, bool has_lint);

// Of `lint`: one array, with a finding on each line.
std::string findings_json(std::span<const LocatedFinding* const> findings);

// SARIF 2.1.0, which code scanning services and editors read.
std::string sarif_report(std::span<const CheckResult> results);

// The format ticksim-compare/1.
std::string comparison_json(const std::vector<MeshComparison>& meshes);

}  // namespace ticksim::cli
