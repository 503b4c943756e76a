#pragma once

#include <optional>

#include "sim/engine/world/actors.hpp"
#include "sim/engine/world/timekeeper.hpp"

namespace ticksim {

// What each action does to the world. Each call returns why it did nothing, if so.
struct Effects {
    const Scenario& scenario;
    Timekeeper& time;
    Scheduler& scheduler;
    Timers& timers;
    Meshes& meshes;
    Actors& actors;

    std::optional<Ignored> on_world(const Event& event) const;
    std::optional<Ignored> on_target(const Event& event, TickId target, Frame& frame) const;
    std::optional<Ignored> on_edge(const Event& event, TickId target, TickId prerequisite) const;
};

}  // namespace ticksim
