#pragma once

#include "cli/reports/check_result.hpp"

namespace ticksim::cli {

using Outcome = CheckResult;

}  // namespace ticksim::cli
