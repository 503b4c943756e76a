#pragma once

#include <string>
#include <vector>

namespace ticksim::cli {

// A program and its arguments as a command that can be pasted into a POSIX shell or, on Windows,
// into both cmd and PowerShell.
std::string shell_command(const std::vector<std::string>& words);

}  // namespace ticksim::cli
