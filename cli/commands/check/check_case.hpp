#pragma once

#include <vector>

#include "cli/commands/check/suite.hpp"
#include "cli/reports/check_result.hpp"

// The work of `check` on one file. Neither function prints or throws: whatever goes wrong is in the
// results, so that any number can run side by side.
namespace ticksim::cli {

// Checks each variant of a scenario, and updates its golden file if the command says so. Then it
// deals with those of the scenario's golden files that no variant has any more.
std::vector<CheckResult> check_scenario(const fs::path& scenario, const Suite& suite,
                                        const CheckCommand& command);

// Reports a golden file as obsolete, or prunes it.
CheckResult check_obsolete(const fs::path& golden, std::string why, const Suite& suite,
                           const CheckCommand& command);

}  // namespace ticksim::cli
