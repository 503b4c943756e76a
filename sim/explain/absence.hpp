#pragma once

#include "sim/explain/explanation.hpp"
#include "sim/explain/tick_history.hpp"

namespace ticksim {

// Why something did not tick in one frame.
struct Absence {
    std::string reason;  // Follows "because", and is the same in every frame like this one.
    Explanation details;
    bool is_waiting = false;  // It will tick again by itself.
};

// Puts the simulator's record of that into words. The world must be watching `tick`.
Absence why_absent(const Scenario& scenario, ObjectId tick, const FrameContext& context,
                   const TickHistory& history);

}  // namespace ticksim
