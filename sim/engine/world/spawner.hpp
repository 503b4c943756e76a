#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sim/engine/world/effects.hpp"

namespace ticksim {

// The actors that events spawn from classes: it gives each its ids, and knows which are alive.
//
// Bullet_900 may take over the ids of Bullet_3, from the frame after that one was destroyed, so
// memory follows the living. Nothing in a run depends on which ids an actor has.
class Spawner {
public:
    // A match that is alive, and its position in its list.
    struct Living {
        ObjectId id{};
        std::uint32_t position = 0;
    };

    // `growing` is the scenario of `effects`, and is null if that spawns from no class.
    Spawner(const Effects& effects, Scenario* growing, PlainFindings& findings);

    // Frees the ids of those that have been destroyed.
    void begin_frame();

    // The actor to spawn next.
    ActorId take(SpawnedClassId id, SourceOffset event, Frame& frame);

    // Call it for every actor.
    void note_destroyed(ActorId actor);

    // No other actor will get the ids of this one; or, from now on, of any.
    void keep(ActorId actor);
    void keep_all() { keeps_all_ = true; }

    // The living copy with the lowest number from `number` on.
    std::optional<ActorId> next_living(SpawnedClassId id, std::uint32_t number) const;
    std::vector<ActorId> living_copies(SpawnedClassId id) const;

    // Replaces `living` with what a list stands for among the living, in the order that an event
    // reaches them. `self` is the actor that the list's references belong to.
    void find_living(Slice<Match> list, std::optional<ActorId> self,
                     std::vector<Living>& living) const;

private:
    struct ClassState {
        std::uint32_t spawned = 0;
        std::map<std::uint32_t, ActorId> living;  // By number.
        std::vector<ActorId> free;
    };

    void free_ids(std::span<const ActorId> actors);
    void check_numbered_edges(const SpawnedClass& spawned, ActorId actor, FrameNumber frame);
    std::uint64_t name_bytes_of(ActorId actor) const;
    std::uint32_t find_living_copies(std::span<const Match> matches, std::uint32_t first,
                                     std::optional<ActorId> self,
                                     std::vector<Living>& living) const;

    Effects effects_;
    const Scenario& scenario_;
    Scenario* growing_;
    PlainFindings& findings_;
    IdVector<SpawnedClassId, ClassState> classes_;
    std::vector<ActorId> destroyed_;  // Not free yet.
    IdVector<ActorId, bool> is_kept_;
    IdVector<ObjectId, bool> is_gone_;  // Only while free_ids() runs.
    bool keeps_all_ = false;
    LimitCounter spawns_{limits::kSpawns};
    LimitCounter functions_{limits::kTickFunctions};
    LimitCounter name_bytes_{limits::kAllNameBytes};
};

}  // namespace ticksim
