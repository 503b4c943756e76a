#pragma once

#include "sim/tools/explain/explanation.hpp"
#include "sim/tools/explain/tick_history.hpp"

namespace ticksim {

// Why something that ticked in this frame had its group, its place and its dt. `past` has heard the
// frame up to that tick.
Explanation why_present(const Scenario& scenario, TickId tick, const Scene& scene,
                        const TickHistory& past);

}  // namespace ticksim
