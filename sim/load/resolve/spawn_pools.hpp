#pragma once

#include <cstdint>
#include <set>
#include <string_view>

// Spawned actors have no end, but the simulator knows everything by an id that is fixed at load. So
// each class that events spawn is declared as a pool of numbered copies, as a `count` would be.
namespace ticksim {

// Which copies of a spawned class to declare.
struct SpawnPoolPlan {
    std::uint32_t size = 0;         // The copies 0 to size - 1,
    std::set<std::uint32_t> named;  // and those that the scenario names outright, as in Bullet_700.
    bool can_reuse_ids = false;
};

// `lower_text` is all of the scenario's text in lower case. It is searched as text, so a name in a
// comment counts too, which costs one spare copy. `highest_count` is that of any declared actor.
SpawnPoolPlan plan_spawn_pool(std::string_view lower_text, std::string_view stem,
                              std::uint32_t size, std::uint32_t highest_count);

// Whether `name` is one that a spawned actor could get: the stem, an underscore and a number.
bool is_name_of_spawned(std::string_view name, std::string_view stem);

}  // namespace ticksim
