#pragma once

#include <string>
#include <vector>

#include "sim/base/message.hpp"

// GitHub finds a file only by its path from the root of the repository, wherever a step runs.
namespace ticksim::cli {

// The path from GITHUB_WORKSPACE, if that is set and holds the file; else the path as it is.
std::string workspace_path(const std::string& file);

// github_annotation(), with that path.
std::string workspace_annotation(Message message, std::vector<std::string> more_lines = {});

}  // namespace ticksim::cli
