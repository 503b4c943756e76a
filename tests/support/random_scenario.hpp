#pragma once

#include <cstdint>
#include <string>

namespace ticksim::test {

// What a random scenario may hold.
struct RandomParts {
    bool cycles = true;  // Dependencies may point either way.
    bool engine = true;  // Timers, kinds, controllers, tickables and cameras.
    int frames = 10;
    int events = 10;              // So many moments, each with one to three events.
    bool events_in_ticks = true;  // And life spans, which end among the timers.
    bool calls = false;           // With `engine`: C1 to C9 of docs/rules.md.
    int crowd = 0;                // More actors, with intervals and timers of which many are equal.
};

// A valid scenario in YAML, the same for a seed on every machine. Its actors are A0, A1 and so on,
// each with an instanced mesh C, and the crowd B0, B1 and so on. It ends with its list of events.
std::string random_scenario(std::uint64_t seed, RandomParts parts = {});

// TICKSIM_MORE_SEEDS=100 tries a hundred times as many, which is worth it after a change of a rule.
std::uint64_t seeds_to_try(std::uint64_t usual);

}  // namespace ticksim::test
