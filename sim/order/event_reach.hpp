#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "sim/engine/world/world.hpp"

namespace ticksim {

// What an event can do to whether something ticks in the rest of its frame, or to where.
enum class TickEffect : std::uint8_t {
    Spawns,
    Starts,
    ListsOwner,  // Of a delay: another delay of its owner is started (C2).
    Stops,
    Destroys,
    Edits,
};

struct EventEffect {
    ObjectId target{};
    TickEffect effect{};
    std::optional<ObjectId> needs;  // It happens only if this is alive too.
};

// For the targets of each spawn event: by the first copy of each `count`, those that may still be
// unspawned. It lasts for a whole run, so that a frame need not look through a large pool.
using SpawnPools = std::map<Slice<Match>, std::map<ObjectId, std::vector<ObjectId>>>;

// All that the events inside a tick could do in the latest frame, in whatever order that had run.
// That is more than they did: `disable_tick` on Bullet_* reaches a bullet that another tick spawned
// only afterwards.
class EventReach {
public:
    EventReach(const Frame& frame, const World& world, SpawnPools& pools);

    // With those of each BeginPlay and EndPlay that it brings about.
    const std::vector<EventEffect>& of_tick(ObjectId tick);
    const std::vector<EventEffect>& of_life_span(ObjectId actor);

    // Which of two spawns gets the number 0 goes by their order. So all the copies that are new in
    // this frame go by one id: their template's, or that of the first of their `count`.
    ObjectId stand_in_for(ObjectId id) const;

    bool is_new(ObjectId id) const {
        return scenario_.ticks[id].actor && spawned_.contains(*scenario_.ticks[id].actor);
    }

private:
    using Occasion = std::pair<ObjectId, Trigger>;

    const std::vector<EventEffect>& follow_pending();
    void add_event(const Event& event, const Binding& binding, Occasion by);
    void add_action(const Event& event, ObjectId target, std::optional<ObjectId> needs);
    void add_siblings_of_delay(ObjectId delay);
    void add_life_change(ObjectId actor_tick, TickEffect effect);
    std::vector<ObjectId> named_by(Slice<Match> matches, std::optional<ActorId> self) const;
    std::vector<ActorId> copies_of(ActorId original) const;
    std::vector<ObjectId> stand_ins_of_pool(Slice<Match> pool);
    ObjectId first_copy_of(ObjectId id) const;
    bool was_gone_before(ObjectId id) const;

    const World& world_;
    const Scenario& scenario_;
    std::set<ActorId> spawned_;
    std::set<ActorId> destroyed_;
    std::multimap<ObjectId, ObjectId> former_dependants_;  // Edges removed in this frame.
    SpawnPools& pools_;

    // Of the tick that is being followed.
    std::vector<Occasion> pending_;
    std::set<Occasion> reached_;
    std::vector<DueEvent> due_;
    std::vector<EventEffect> effects_;
};

}  // namespace ticksim
