#pragma once

#include <string>

#include "sim/base/text.hpp"
#include "sim/model/scenario.hpp"

// Speaking of the copies of a counted actor as its author would.
namespace ticksim {

inline std::optional<std::uint32_t> copy_number(const Scenario& scenario, TickId tick) {
    const std::optional<ActorId> actor = scenario.ticks[tick].actor;
    return actor ? scenario.actors[*actor].number : std::nullopt;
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
