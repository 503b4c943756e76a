#pragma once

#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim::test {

// T1 to T8 as the rules read, with no thought for speed and no code shared with the real scheduler.
// It fills in each frame's time, ticks and cycles, and knows nothing of timers, stagger or meshes.
std::vector<Frame> run_plainly(const Scenario& scenario);

}  // namespace ticksim::test
