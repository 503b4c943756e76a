#pragma once

#include "sim/engine/instances/meshes.hpp"
#include "sim/engine/tick/scheduler.hpp"
#include "sim/engine/tick/timers.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// Each actor's life, from beginning play (T2) to destruction (T7), and its time dilation.
class Actors {
public:
    Actors(const Scenario& scenario, Scheduler& scheduler, Timers& timers, Meshes& meshes);

    ActorLife life(ActorId actor) const { return lives_[actor]; }
    void begin_play(ActorId id);
    void destroy(ActorId id);

    // Says whether anything changed.
    bool set_dilation(ActorId actor, Dilation dilation);

    // That of the function's actor.
    Dilation dilation_of(TickId function) const { return dilations_[function]; }

private:
    const Scenario& scenario_;
    Scheduler& scheduler_;
    Timers& timers_;
    Meshes& meshes_;
    IdVector<ActorId, ActorLife> lives_;
    IdVector<TickId, Dilation> dilations_;
};

}  // namespace ticksim
