#pragma once

#include <optional>
#include <vector>

#include "cli/commands/commands.hpp"
#include "cli/system/files.hpp"

namespace ticksim::cli {

// A scenario and its golden file, or a golden file whose scenario is gone.
struct Case {
    std::optional<fs::path> scenario;
    fs::path golden;
    fs::path relative_golden;       // To the golden folder.
    std::optional<fs::path> rival;  // Another scenario that would have the same golden file.
};

// The cases that the command selects, in an order that is the same on every machine.
std::vector<Case> select_cases(const CheckCommand& command);

}  // namespace ticksim::cli
