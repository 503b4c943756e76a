#pragma once

#include "sim/model/declarations.hpp"

namespace ticksim {

enum class ActorLife : std::uint8_t { Unspawned, Alive, Destroyed };

// In the first four states a tick function is not registered, and each says why (T2).
enum class TickState : std::uint8_t {
    CannotEverTick,
    NotOnDedicatedServer,
    NotSpawned,
    Destroyed,
    Disabled,
    Ready,    // It ticks if it is planned in this frame.
    Cooling,  // It waits for its interval to pass.
};

// What the engine's FTickFunction holds while the game runs.
struct TickFunction {
    Seconds interval;
    TickGroup group{};
    TickGroup end_group{};
    TickState state = TickState::NotSpawned;
    bool when_paused = false;
    bool high_priority = false;
    bool has_cooled = false;  // It has been on an interval, and so works out its dt from the clock.

    bool can_register() const { return state >= TickState::NotSpawned; }
    bool is_registered() const { return state >= TickState::Disabled; }
    bool is_enabled() const { return state >= TickState::Ready; }
};

}  // namespace ticksim
