#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/model/scenario.hpp"
#include "sim/model/spawning.hpp"

// An actor with a `count` is one declaration and many copies, and advice is for the declaration.
namespace ticksim {

inline std::optional<std::uint32_t> copy_number(const Scenario& scenario, ObjectId tick) {
    const std::optional<ActorId> actor = scenario.ticks[tick].actor;
    return actor ? scenario.actors[*actor].number : std::nullopt;
}

// Enemy_0.Gun, of Enemy_3.Gun. It stands for the declaration, as its template does for a
// spawned actor. What is no copy stands for itself.
inline ObjectId first_copy(const Scenario& scenario, ObjectId tick) {
    const std::optional<std::uint32_t> number = copy_number(scenario, tick);
    if (!number || is_from_class(scenario, tick)) {
        return template_of(scenario, tick);
    }
    const IdRange<ObjectId> ticks = scenario.actors[*scenario.ticks[tick].actor].ticks;
    return id_at<ObjectId>(index_of(tick) -
                           *number * (index_of(ticks.last) - index_of(ticks.first)));
}

// Enemy_0.Gun, Enemy_1.Gun and so on, of any one of them. Of a spawned actor, those that there are
// before the run: the template, and the copies that the scenario names.
inline std::vector<ObjectId> all_copies(const Scenario& scenario, ObjectId tick) {
    std::vector<ObjectId> copies{first_copy(scenario, tick)};
    if (!copy_number(scenario, tick)) {
        return copies;
    }
    if (const SpawnedClass* spawned = spawned_class_of(scenario, tick)) {
        for (const auto& [number, actor] : spawned->named) {
            copies.push_back(same_part_of(scenario, actor, tick));
        }
        return copies;
    }
    const ActorId first = *scenario.ticks[copies.front()].actor;
    const std::uint32_t part =
        index_of(copies.front()) - index_of(scenario.actors[first].ticks.first);
    for (std::size_t next = index_of(first) + 1;
         next < scenario.actors.size() &&
         scenario.actors[id_at<ActorId>(next)].number == copies.size() &&
         !scenario.actors[id_at<ActorId>(next)].spawned_class;
         ++next) {
        copies.push_back(
            id_at<ObjectId>(index_of(scenario.actors[id_at<ActorId>(next)].ticks.first) + part));
    }
    return copies;
}

// ".Gun", of Enemy_3.Gun.
inline std::string name_within_actor(const Scenario& scenario, ObjectId tick) {
    const std::string& name = scenario.names[tick];
    return name.substr(std::min(name.find_first_of(".:"), name.size()));
}

// "Enemy_*.Gun", of Enemy_3.Gun. The name of anything that is no copy stays as it is.
inline std::string name_of_copies(const Scenario& scenario, ObjectId tick,
                                  std::string_view number = "*") {
    const std::string& name = scenario.names[tick];
    if (!copy_number(scenario, tick)) {
        return name;
    }
    return fmt::format("{}{}{}", name.substr(0, name.rfind('_', name.find_first_of(".:")) + 1),
                       number, name_within_actor(scenario, tick));
}

}  // namespace ticksim
