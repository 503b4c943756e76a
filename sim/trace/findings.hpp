#pragma once

#include "sim/trace/diff/differences.hpp"

namespace ticksim {

using Findings = DifferenceLog;

}  // namespace ticksim
