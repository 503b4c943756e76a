#pragma once

#include <map>

#include "sim/engine/instances/meshes.hpp"
#include "sim/engine/tick/delays.hpp"
#include "sim/engine/tick/scheduler.hpp"
#include "sim/engine/tick/timers.hpp"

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
    bool is_alive(ObjectId part) const { return is_alive_[part]; }

    // Puts the actor in the level, where events can reach it.
    void create(ActorId id);

    // Registers its tick functions, and starts its life span and its timers.
    void begin_play(ActorId id);

    // Says whether the actor was playing, and so is owed its EndPlay.
    bool end_play(ActorId id);
    bool is_ending_play(ActorId id) const { return stages_[id] == Stage::EndingPlay; }

    void destroy(ActorId id);

    // Makes a copy of a class, new or destroyed, one that is not spawned yet.
    void reset(ActorId id);

    // Call it first in each frame.
    void begin_frame(FrameNumber frame) { frame_ = frame; }

    // Enables the functions whose turn `stagger_frames` has brought, and lists them.
    void start_staggered(std::vector<ObjectId>& started);

    // Says whether anything changed.
    bool set_dilation(ActorId actor, Dilation dilation);

    // That of the actor which `part` belongs to.
    Dilation dilation_of(ObjectId part) const { return dilations_[part]; }

private:
    enum class Stage : std::uint8_t { Unspawned, Created, Playing, EndingPlay, Destroyed };

    const Scenario& scenario_;
    Scheduler& scheduler_;
    Timers& timers_;
    Delays& delays_;
    Meshes& meshes_;
    ReasonRecorder& recorder_;
    FrameNumber frame_ = 0;

    // By frame. Each has its actor's number, since another actor may have its id by then.
    std::multimap<FrameNumber, std::pair<ObjectId, std::uint32_t>> staggered_starts_;

    IdVector<ActorId, Stage> stages_;
    IdVector<ObjectId, bool> is_alive_;
    IdVector<ObjectId, Dilation> dilations_;  // For each part, which spares every tick a look-up.
};

}  // namespace ticksim
