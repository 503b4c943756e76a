#pragma once

#include "sim/base/bytes.hpp"
#include "sim/game/logs/verify_report.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// Compares each frame of a capture of `tick.LogTicks` with the scenario's next unpaused frame. The
// scenario runs for as long as the capture does. Throws LogError, or ScenarioError past a limit.
enginelog::VerifyReport verify_capture(const Scenario& scenario, ByteSource& log);

}  // namespace ticksim
