#pragma once

#include <string>
#include <vector>

#include "sim/game/cpp/scanned_class.hpp"

namespace ticksim::scan {

// One sentence for each way in which the source now differs from a saved file of classes, such as
// "UAimComponent now ticks in PostPhysics (Ranger.cpp:6)". Empty if they agree.
std::vector<std::string> compare_classes(const std::vector<ScannedClass>& saved,
                                         const ScannedProject& now);

}  // namespace ticksim::scan
