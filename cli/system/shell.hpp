#pragma once

#include <string>
#include <vector>

namespace ticksim::cli {

// The words as a command that can be pasted into a shell.
std::string shell_command(const std::vector<std::string>& words);

}  // namespace ticksim::cli
