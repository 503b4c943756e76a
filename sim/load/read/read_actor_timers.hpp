#pragma once

#include "sim/load/read/read_actor.hpp"

namespace ticksim {

// The actor or component that has timers or delays.
struct TimerOwner {
    std::string suffix;
    ObjectId part{};
};

// Adds a part for each item of the mapping's `timers` and `delays`.
void read_timers_and_delays(const Fields& fields, const TimerOwner& owner, EngineVersion engine,
                            std::vector<ActorMember>& parts);

}  // namespace ticksim
