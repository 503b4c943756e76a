#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands/scenario_options.hpp"

namespace ticksim::cli {

// The arguments of `ticksim check`, as they were typed.
struct CheckCommand {
    std::string program;  // As the user calls it, for the commands that it suggests.
    std::vector<std::string> paths;
    std::optional<std::string> scenarios;
    std::optional<std::string> golden;
    ScenarioOptions scenario;
    bool update = false;
    bool prune = false;
    bool list_changed = false;
    bool ignore_luck = false;
    bool lint = true;
    bool strict = false;
    unsigned jobs = 0;  // 0: one for each core.
    std::string shard = "1/1";
    std::string format = "text";
    bool github = false;
    std::optional<std::string> junit;
    std::optional<std::string> actual;
    std::optional<std::string> report;
    unsigned shuffles = 0;
};

}  // namespace ticksim::cli
