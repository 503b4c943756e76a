#pragma once

#include <optional>

#include "sim/engine/world/actors.hpp"
#include "sim/engine/world/components.hpp"
#include "sim/engine/world/world_time.hpp"

namespace ticksim {

// What each action does to the world.
struct Effects {
    const Scenario& scenario;
    WorldTime& time;
    Scheduler& scheduler;
    Timers& timers;
    Delays& delays;
    Meshes& meshes;
    Actors& actors;
    Components& components;

    // Does `event` to the target and the prerequisite in `record`, which are alive. Returns why it
    // did nothing, if so.
    std::optional<Ignored> apply(const Event& event, const EventRecord& record, Frame& frame) const;
};

}  // namespace ticksim
