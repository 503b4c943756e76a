#pragma once

#include "cli/commands/suite.hpp"
#include "cli/reports/outcome.hpp"

namespace ticksim::cli {

// Checks one case, and updates or prunes its golden file if the command says so. It prints nothing,
// and whatever goes wrong is in the outcome, so that any number can run side by side.
Outcome check_case(const Case& checked, const CheckCommand& command);

}  // namespace ticksim::cli
