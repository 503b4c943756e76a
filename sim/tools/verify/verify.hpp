#pragma once

#include "sim/base/bytes.hpp"
#include "sim/model/scenario.hpp"
#include "sim/tools/verify/verdict.hpp"

namespace ticksim {

// Holds a capture of `tick.LogTicks` against the scenario's unpaused frames, first with first. The
// scenario runs for as long as the capture does. Throws LogError, or ScenarioError past a limit.
enginelog::Verdict verify_capture(const Scenario& scenario, ByteSource& log);

}  // namespace ticksim
