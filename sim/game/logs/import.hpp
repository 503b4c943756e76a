#pragma once

#include <string>
#include <vector>

#include "sim/game/logs/dump.hpp"

namespace ticksim::enginelog {

struct ImportResult {
    std::string scenario;  // YAML. Its comments repeat each warning at the place concerned.
    std::vector<LogNote> warnings;
};

// Writes a scenario with one tick function for each entry of the dump.
ImportResult import_dump(const Dump& dump);

}  // namespace ticksim::enginelog
