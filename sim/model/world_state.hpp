#pragma once

#include <optional>

#include "sim/model/declarations.hpp"

namespace ticksim {

enum class ActorLife : std::uint8_t { Unspawned, Alive, Destroyed };

// A function is Due only while its frame is being planned.
enum class TickState : std::uint8_t { Unregistered, Disabled, InSlot, Cooling, Due };

struct TickFunction {
    Seconds interval;
    TickGroup group{};
    TickGroup end_group{};
    TickState state = TickState::Unregistered;
    bool when_paused = false;
    bool high_priority = false;
    bool has_cooled = false;

    bool is_enabled() const { return state >= TickState::InSlot; }
    bool is_cooling() const { return state >= TickState::Cooling; }
};

// How a world stands between two frames.
class WorldState {
public:
    virtual ~WorldState() = default;
    virtual const TickFunction& function(TickId id) const = 0;
    virtual std::optional<Seconds> cooldown_left(TickId id) const = 0;
    virtual ActorLife life(ActorId actor) const = 0;
};

}  // namespace ticksim
