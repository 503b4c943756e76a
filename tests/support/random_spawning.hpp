#pragma once

#include <cstdint>
#include <string>

namespace ticksim::test {

// A level that spawns actors of three classes, in parts that a test can put together in its own
// way. Each item of a part is one line.
struct RandomSpawning {
    std::string settings;
    std::string classes;
    std::string actors;
    std::string events;
    std::string expect;

    explicit RandomSpawning(std::uint64_t seed);

    std::string text() const { return settings + classes + actors + events + expect; }

    // The same level, in which each actor that can be spawned is declared with `placed: false`.
    std::string with_plain_actors() const;
};

}  // namespace ticksim::test
