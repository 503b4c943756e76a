// The life of actors, and the state of their components.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "sim/engine/instances/meshes.hpp"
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

// Activating, attaching, possessing and standing on a base. The scheduler knows nothing of these:
// each keeps a little state of its own here, and enables a tick or edits a list of prerequisites as
// the engine does. Each action returns why it did nothing, if so.
class Components {
public:
    Components(const Scenario& scenario, Scheduler& scheduler, ReasonRecorder& recorder);

    bool is_active(ObjectId component) const;
    std::optional<Ignored> set_active(ObjectId component, bool active);

    std::optional<Ignored> attach(ObjectId component, ObjectId parent, SourceOffset place);
    std::optional<Ignored> detach(ObjectId component);

    // A pawn and its controller go by the ids of their own ticks.
    std::optional<Ignored> possess(ObjectId pawn, ObjectId controller, SourceOffset place);
    std::optional<Ignored> unpossess(ObjectId pawn);
    std::optional<ObjectId> controller_of(ObjectId pawn) const;
    std::vector<ObjectId> pawns_of(ObjectId controller) const;

    // With no base, the actor leaves the one that it stands on.
    std::optional<Ignored> set_base(ObjectId actor, std::optional<ObjectId> base,
                                    SourceOffset place);

    // A new actor may be declared with a controller.
    void note_spawned(ObjectId pawn);

    // Puts a part of a destroyed actor back as the scenario declares it.
    void reset(ObjectId id);

    // Call it before the ids of destroyed actors are used again. A child that detaches from a
    // destroyed parent still removes a prerequisite, which reorders the rest of its list. So the
    // parent stays in that list, under the id of its class's template, which never ticks.
    void forget_parents(const IdVector<ObjectId, bool>& is_gone);

private:
    // A component's attach parent, or a pawn's controller.
    std::optional<ObjectId>& parent_of(ObjectId id);

    const Scenario& scenario_;
    Scheduler& scheduler_;
    ReasonRecorder& recorder_;

    // Only what events have touched. The rest is as the scenario declares it.
    std::unordered_map<ObjectId, bool> active_;
    std::unordered_map<ObjectId, std::optional<ObjectId>> parents_;
    std::unordered_map<ObjectId, std::optional<ObjectId>> bases_;  // By character movement.

    std::set<std::pair<ObjectId, ObjectId>> pawns_;  // Each controller with each of its pawns.
};

}  // namespace ticksim
