#pragma once

#include <optional>
#include <string_view>

#include "sim/explain/explain.hpp"

namespace ticksim {

// How far a value of `reads` and `writes` is behind those that it is made from, and the links at
// which the frames are lost. Without a frame it tells of the worst in the whole run.
// It runs the scenario, and so throws ScenarioError past a limit.
Explanation explain_value(const Scenario& scenario, std::string_view name,
                          std::optional<FrameNumber> frame);

}  // namespace ticksim
