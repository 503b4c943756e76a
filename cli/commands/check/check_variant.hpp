#pragma once

#include "cli/commands/check/suite.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/reports/check_result.hpp"

namespace ticksim::cli {

// Holds one variant of a scenario against its expectations, lint and its golden file, and updates
// that if the command says so. `relative` is the scenario's path in its folder. `result` comes with
// its scenario and variant, and keeps what was found even if a Problem is thrown.
void check_variant(const ScenarioFile& file, const fs::path& relative, const Suite& suite,
                   const CheckCommand& command, CheckResult& result);

// "ticksim check --update LAST_WORD", with the folders that the command was given.
std::string update_command(const CheckCommand& command, const Suite& suite,
                           const std::string& last_word);

}  // namespace ticksim::cli
