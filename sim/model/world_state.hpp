#pragma once

#include <span>
#include <vector>

#include "sim/model/declarations.hpp"
#include "sim/model/event.hpp"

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

// How a world stands between two frames.
class WorldState {
public:
    virtual ~WorldState() = default;
    virtual const TickFunction& function(TickId id) const = 0;
    virtual std::span<const Edge> prerequisites(TickId id) const = 0;
    virtual ActorLife life(ActorId actor) const = 0;

    // What the matches stand for among the living. One that two of them stand for comes twice.
    virtual std::vector<TickId> living(Slice<Match> matches) const = 0;

    virtual Dilation time_dilation() const = 0;
    virtual std::optional<Seconds> timer_left(TickId timer) const = 0;  // None unless it is set.
    virtual bool is_active(TickId component) const = 0;

    // False only under `viewports_only`, for a tick function that is left out of the trace.
    virtual bool is_in_viewports(TickId id) const = 0;
};

}  // namespace ticksim
