#pragma once

#include <unordered_set>
#include <vector>

#include "sim/engine/world/effects.hpp"

namespace ticksim {

// An event has spawned more actors of a class than its SpawnPool has. load_for_play() catches this,
// and declares more.
class SpawnPoolExhausted : public ScenarioError {
public:
    SpawnPoolExhausted(SpawnPoolId exhausted, const SpawnPool& declared);

    SpawnPoolId pool;
};

// Hands out the actors that events spawn from a class.
//
// In a pool that reuses ids, Bullet_900 may take over the ids of Bullet_3, from the frame after
// that one was destroyed. Its parts are renamed and put back as they were declared, so the run
// cannot be told from one with a pool of 901.
class SpawnPools {
public:
    struct Usage {
        std::uint64_t spawned = 0;
        std::uint32_t copies_used = 0;
    };

    explicit SpawnPools(const Effects& effects);

    void begin_frame();

    // The actor to spawn next. Throws SpawnPoolExhausted.
    ActorId take(SpawnPoolId pool, SourceOffset event, Frame& frame);

    void note_destroyed(ActorId actor);

    // Something outside the actor holds one of its ids, so no other actor may take that over.
    void keep_ids_of(ActorId actor);

    bool reuses_ids() const { return copies_.size() > 0; }

    // Sorts actors as they would stand if no ids had been reused.
    std::pair<ActorId, std::uint64_t> declaration_order(ActorId actor) const;

    Usage usage(SpawnPoolId pool) const { return pools_[pool].usage; }

private:
    struct PoolState {
        Usage usage;
        std::vector<ActorId> free;
    };

    // Of a spawned copy in a pool that reuses ids.
    struct Copy {
        std::optional<SpawnPoolId> pool;
        std::uint64_t number = 0;
    };

    ActorId take_unused(SpawnPoolId pool);
    void rename(ActorId actor, const SpawnPool& pool, Frame& frame) const;

    Effects effects_;
    const Scenario& scenario_;
    IdVector<SpawnPoolId, PoolState> pools_;
    IdVector<ActorId, Copy> copies_;  // Empty unless a pool reuses ids.
    std::unordered_set<ActorId> kept_;
    std::vector<ActorId> destroyed_;  // Not free yet.
    LimitCounter spawns_{limits::kSpawns};
};

}  // namespace ticksim
