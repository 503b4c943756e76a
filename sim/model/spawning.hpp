#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "sim/model/scenario.hpp"

// Actors that are spawned from a class. A scenario holds one template for each such class, and a
// spawn adds a copy of it to the scenario's tables, or renumbers a copy that has been destroyed.
namespace ticksim {

// The class of which this is the template or a copy; null for all else.
inline const SpawnedClass* spawned_class_of(const Scenario& scenario, ObjectId id) {
    const std::optional<ActorId> actor = scenario.ticks[id].actor;
    return actor && scenario.actors[*actor].spawned_class
               ? &scenario.spawned_classes[*scenario.actors[*actor].spawned_class]
               : nullptr;
}

inline bool is_from_class(const Scenario& scenario, ObjectId id) {
    return spawned_class_of(scenario, id) != nullptr;
}

inline bool is_template(const Scenario& scenario, ActorId actor) {
    const std::optional<SpawnedClassId> spawned = scenario.actors[actor].spawned_class;
    return spawned && scenario.spawned_classes[*spawned].template_actor == actor;
}

inline bool is_part_of_template(const Scenario& scenario, ObjectId id) {
    return is_from_class(scenario, id) && is_template(scenario, *scenario.ticks[id].actor);
}

// The part of `other` that is what `part` is of its own actor. Both actors are of one declaration.
ObjectId same_part_of(const Scenario& scenario, ActorId other, ObjectId part);

// Bullet_*.Mesh, of Bullet_7.Mesh. What is not from a class stands for itself.
ObjectId template_of(const Scenario& scenario, ObjectId id);

ActorId add_copy(Scenario& scenario, SpawnedClassId spawned, std::uint32_t number);
void renumber(Scenario& scenario, ActorId copy, std::uint32_t number);

// The number, if `name` is one that a spawned actor could get: the stem, an underscore and a
// number.
std::optional<std::uint32_t> number_in_spawned_name(std::string_view name, std::string_view stem);

// What a name such as "Bullet_7.Mesh" will stand for once that actor is spawned; nothing if no
// class gives such a name. The copy is declared if it is not yet, so call it before the run.
std::optional<ObjectId> declare_named_copy(Scenario& scenario, std::string_view name);

// "Bullet_7.x", of the form "Bullet_*.x" and the number 7.
std::string spelled(const Scenario& scenario, const ValueName& name);

// Whether a value is among those chosen.
bool is_chosen(const Scenario& scenario, const ValueChoice& choice, const ValueName& name);

// "Hud", or "Hud:BeginPlay".
std::string user_of(const Scenario& scenario, const Access& access);

// The list that a tick function begins play with.
std::vector<Edge> declared_prerequisites(const Scenario& scenario, ObjectId id);

// Those of Scenario::dropped_edges that are written for a copy's template, as edges of the copy.
std::vector<DroppedEdge> dropped_edges_of(const Scenario& scenario, ActorId copy);

// Sorts things as if each class's copies had been declared with a `count`, whatever ids they got.
std::tuple<ObjectId, std::uint32_t, ObjectId> declaration_order(const Scenario& scenario,
                                                                ObjectId id);

// Whether `id` is what a match stands for. `self` is the actor that the reference belongs to.
bool stands_for(const Scenario& scenario, const Match& match, ObjectId id,
                std::optional<ActorId> self = {});

// The one thing that a list of matches stands for, if that is known before the run.
std::optional<ObjectId> only_match(const Scenario& scenario, Slice<Match> matches);

// Says in one step whether a list of matches, without `self` or `#`, stands for an id.
class MatchLookup {
public:
    MatchLookup(const Scenario& scenario, Slice<Match> matches);

    bool contains(ObjectId id) const {
        const std::uint32_t bit = index_of(id) - lowest_;
        return (bit < bits_.size() && bits_[bit]) || (!templates_.empty() && contains_copy(id));
    }

private:
    bool contains_copy(ObjectId id) const;

    const Scenario* scenario_;
    std::uint32_t lowest_ = 0;
    std::vector<bool> bits_;  // For each declared id from the lowest match to the highest.
    std::multimap<ObjectId, Match> templates_;
};

}  // namespace ticksim
