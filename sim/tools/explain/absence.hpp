#pragma once

#include "sim/tools/explain/explanation.hpp"
#include "sim/tools/explain/tick_history.hpp"

namespace ticksim {

struct Absence {
    std::string reason;  // Follows "because", and is the same in every frame like this one.
    Explanation details;
    bool is_waiting = false;  // It will tick again by itself.
};

// Why something did not tick in this frame. `past` has heard the whole frame.
Absence why_absent(const Scenario& scenario, TickId tick, const Scene& scene,
                   const TickHistory& past);

}  // namespace ticksim
