#pragma once

#include "sim/engine/instances/meshes.hpp"
#include "sim/engine/tick/delays.hpp"
#include "sim/engine/tick/scheduler.hpp"
#include "sim/engine/tick/timers.hpp"
#include "sim/engine/world/living_actors.hpp"

namespace ticksim {

// Each actor's life, from beginning play (T2) to its destruction (T7), and its time dilation.
//
// The events of an actor's BeginPlay and EndPlay are the EventRunner's to run, so each change of
// life comes in two calls with those events beside them:
//
//     create(actor);  begin_play(actor);  /* BeginPlay */  ...  end_play(actor);  /* EndPlay */
//     destroy(actor);
class Actors {
public:
    Actors(const Scenario& scenario, Scheduler& scheduler, Timers& timers, Delays& delays,
           Meshes& meshes, ReasonRecorder& recorder);

    ActorLife life(ActorId actor) const;
    bool is_alive(TickId part) const {
        return life(*scenario_.ticks[part].actor) == ActorLife::Alive;
    }

    // Puts the actor in the level, where events can reach it.
    void create(ActorId id);

    // Registers its tick functions, and starts its life span and its timers.
    void begin_play(ActorId id);

    // Says whether the actor was playing, and so is owed its EndPlay.
    bool end_play(ActorId id);
    bool is_ending_play(ActorId id) const { return stages_[id] == Stage::EndingPlay; }

    void destroy(ActorId id);

    // Makes a destroyed actor one that is not spawned yet.
    void reset(ActorId id);

    // The first living actor from `first` on, if there is one.
    std::optional<ActorId> next_living(ActorId first) const { return living_.next(first); }

    // Says whether anything changed.
    bool set_dilation(ActorId actor, Dilation dilation);

    // That of the actor which `part` belongs to.
    Dilation dilation_of(TickId part) const { return dilations_[part]; }

private:
    enum class Stage : std::uint8_t { Unspawned, Created, Playing, EndingPlay, Destroyed };

    const Scenario& scenario_;
    Scheduler& scheduler_;
    Timers& timers_;
    Delays& delays_;
    Meshes& meshes_;
    ReasonRecorder& recorder_;
    IdVector<ActorId, Stage> stages_;
    LivingActors living_;
    IdVector<TickId, Dilation> dilations_;  // For each part, which spares every tick a look-up.
};

}  // namespace ticksim
