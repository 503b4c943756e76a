#pragma once

#include <span>

#include "sim/model/ids.hpp"
#include "sim/model/time.hpp"

namespace ticksim {

struct Cooldown {
    ObjectId tick{};
    Seconds time;
};

// Sorts by time, shortest first, with the very swaps that the engine's sort makes (T3). That sort
// is not stable, and where it leaves equal cooldowns is the order in which they next tick: three
// equal ones A B C come out as B C A.
void sort_cooldowns(std::span<Cooldown> cooldowns);

}  // namespace ticksim
