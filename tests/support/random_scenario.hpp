#pragma once

#include <cstdint>
#include <string>

namespace ticksim::test {

struct RandomParts {
    bool cycles = true;  // Dependencies may point either way.
    bool engine = true;  // Timers, kinds, tickables and cameras.
    int frames = 10;
    int events = 10;
};

// A valid scenario in YAML, the same for a seed on every machine.
std::string random_scenario(std::uint64_t seed, RandomParts parts = {});

}  // namespace ticksim::test
