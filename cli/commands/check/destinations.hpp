#pragma once

#include "cli/commands/check/suite.hpp"

namespace ticksim::cli {

// Throws a Problem if a file that this check may come to write or remove is not one that it may
// replace, or if two of its outputs are aimed at one file. It is asked before any work, so that a
// slip leaves everything as it was.
void check_destinations(const Suite& suite, const CheckCommand& command);

}  // namespace ticksim::cli
