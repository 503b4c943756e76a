#pragma once

#include <vector>

#include "sim/base/source.hpp"
#include "sim/game/cpp/scanned_class.hpp"

namespace ticksim::scan {

// Reads back what write_classes() wrote, however it has been formatted since. Nothing in the result
// has a SourceLine. Throws ScenarioError for a file that `scan` could not have written.
std::vector<ScannedClass> read_classes(const SourceText& file);

}  // namespace ticksim::scan
