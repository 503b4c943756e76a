#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/model/scenario.hpp"

// An actor with a `count` is one declaration and many copies, and advice is for the declaration.
namespace ticksim {

inline std::optional<std::uint32_t> copy_number(const Scenario& scenario, TickId tick) {
    const std::optional<ActorId> actor = scenario.ticks[tick].actor;
    return actor ? scenario.actors[*actor].number : std::nullopt;
}

// Enemy_0.Gun, of Enemy_3.Gun. It stands for the declaration. What is no copy stands for itself.
inline TickId first_copy(const Scenario& scenario, TickId tick) {
    const std::optional<std::uint32_t> number = copy_number(scenario, tick);
    if (!number) {
        return tick;
    }
    const IdRange<TickId> ticks = scenario.actors[*scenario.ticks[tick].actor].ticks;
    return id_at<TickId>(index_of(tick) - *number * (index_of(ticks.last) - index_of(ticks.first)));
}

// Enemy_0.Gun, Enemy_1.Gun and so on, of any one of them.
inline std::vector<TickId> all_copies(const Scenario& scenario, TickId tick) {
    std::vector<TickId> copies{first_copy(scenario, tick)};
    if (!copy_number(scenario, tick)) {
        return copies;
    }
    const ActorId first = *scenario.ticks[copies.front()].actor;
    const std::uint32_t part =
        index_of(copies.front()) - index_of(scenario.actors[first].ticks.first);
    for (std::size_t next = index_of(first) + 1;
         next < scenario.actors.size() &&
         scenario.actors[id_at<ActorId>(next)].number == copies.size();
         ++next) {
        copies.push_back(
            id_at<TickId>(index_of(scenario.actors[id_at<ActorId>(next)].ticks.first) + part));
    }
    return copies;
}

// ".Gun", of Enemy_3.Gun.
inline std::string name_within_actor(const Scenario& scenario, TickId tick) {
    const std::string& name = scenario.names[tick];
    return name.substr(std::min(name.find_first_of(".:"), name.size()));
}

// "Enemy_*.Gun", of Enemy_3.Gun. The name of anything that is no copy stays as it is.
inline std::string name_of_copies(const Scenario& scenario, TickId tick,
                                  std::string_view number = "*") {
    const std::string& name = scenario.names[tick];
    if (!copy_number(scenario, tick)) {
        return name;
    }
    return fmt::format("{}{}{}", name.substr(0, name.rfind('_', name.find_first_of(".:")) + 1),
                       number, name_within_actor(scenario, tick));
}

}  // namespace ticksim
