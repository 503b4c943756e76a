#include "sim/model/spawning.hpp"

#include <algorithm>
#include <charconv>

#include "sim/base/pattern.hpp"
#include "sim/base/text.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

bool passes(const Scenario& scenario, CopyFilterId filter_id, ObjectId id,
            std::optional<ActorId> self) {
    if (filter_id == CopyFilterId{}) {
        return true;
    }
    const CopyFilter& filter = scenario.copy_filters[filter_id];
    if (std::ranges::binary_search(filter.left_out, id)) {
        return false;
    }
    if (filter.pattern.find('#') != npos) {
        return matches_pattern(
            with_number(filter.pattern, '#', std::to_string(*scenario.actors[*self].number)),
            scenario.names[id]);
    }
    return filter.pattern.empty() || matches_pattern(filter.pattern, scenario.names[id]);
}

// Turns an edge of the template into that of a copy. Says whether the copy has it.
bool adapt_to_copy(const Scenario& scenario, const SpawnedClass& spawned, ActorId copy,
                   Edge& edge) {
    if (scenario.ticks[edge.prerequisite].actor == spawned.template_actor) {
        edge.prerequisite = same_part_of(scenario, copy, edge.prerequisite);
    }
    const auto numbered = spawned.numbered_edges.find(edge.place);
    return numbered == spawned.numbered_edges.end() ||
           passes(scenario, numbered->second, edge.prerequisite, copy);
}

}  // namespace

ObjectId same_part_of(const Scenario& scenario, ActorId other, ObjectId part) {
    const ObjectId own_first = scenario.actors[*scenario.ticks[part].actor].ticks.first;
    return id_at<ObjectId>(index_of(scenario.actors[other].ticks.first) + index_of(part) -
                           index_of(own_first));
}

ObjectId template_of(const Scenario& scenario, ObjectId id) {
    const SpawnedClass* spawned = spawned_class_of(scenario, id);
    return spawned == nullptr ? id : same_part_of(scenario, spawned->template_actor, id);
}

ActorId add_copy(Scenario& scenario, SpawnedClassId spawned, std::uint32_t number) {
    const ActorId original = scenario.spawned_classes[spawned].template_actor;
    const ActorId copy = scenario.actors.next_id();
    ActorDeclaration actor = scenario.actors[original];
    const IdRange<ObjectId> parts = actor.ticks;
    const std::uint32_t distance = index_of(scenario.ticks.next_id()) - index_of(parts.first);
    const auto shift = [&](ObjectId& id) { id = id_at<ObjectId>(index_of(id) + distance); };
    const auto shift_if_own = [&](std::optional<ObjectId>& id) {
        if (id && scenario.ticks[*id].actor == original) {
            shift(*id);
        }
    };
    for (const ObjectId part : parts) {
        ObjectDeclaration tick = scenario.ticks[part];
        tick.actor = copy;
        tick.prerequisites = {};
        shift(tick.delay.owner);
        shift_if_own(tick.attach_parent);
        if (tick.mesh) {
            enforce(limits::kMeshes, scenario.meshes.size() + 1, tick.place);
            tick.mesh = scenario.meshes.add(scenario.meshes[*tick.mesh]);
            shift(scenario.meshes[*tick.mesh].component);
        }
        scenario.ticks.add(tick);
        scenario.names.add({});
    }
    shift(actor.ticks.first);
    shift(actor.ticks.last);
    shift(actor.own_ticks_end);
    shift_if_own(actor.pawn_movement);
    shift_if_own(actor.controller);
    shift_if_own(actor.base);
    renumber(scenario, scenario.actors.add(actor), number);
    return copy;
}

void renumber(Scenario& scenario, ActorId copy, std::uint32_t number) {
    ActorDeclaration& actor = scenario.actors[copy];
    const SpawnedClass& spawned = scenario.spawned_classes[*actor.spawned_class];
    actor.number = number;
    const std::string digits = std::to_string(number);
    for (const ObjectId part : actor.ticks) {
        const ObjectId original = same_part_of(scenario, spawned.template_actor, part);
        (scenario.names[part] = scenario.names[original])
            .replace(spawned.stem.size() + 1, 1, digits);
    }
    const auto parent_of = [&](std::uint32_t part) -> std::optional<ObjectId>& {
        return part == 0 ? actor.controller
                         : scenario.ticks[id_at<ObjectId>(index_of(actor.ticks.first) + part)]
                               .attach_parent;
    };
    for (const SpawnedClass::NumberedParent& candidate : spawned.numbered_parents) {
        parent_of(candidate.part).reset();
    }
    for (const auto& [part, parent] : spawned.numbered_parents) {
        if (passes(scenario, parent.filter, parent.id, copy)) {
            parent_of(part) = parent.id;
        }
    }
}

std::optional<std::uint32_t> number_in_spawned_name(std::string_view name, std::string_view stem) {
    if (name.rfind('_') != stem.size() ||
        ascii_lower(name.substr(0, stem.size())) != ascii_lower(stem)) {
        return std::nullopt;
    }
    const std::string_view digits = name.substr(stem.size() + 1);
    std::uint32_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return digits == std::to_string(number) ? std::optional(number) : std::nullopt;
}

std::optional<ObjectId> declare_named_copy(Scenario& scenario, std::string_view name) {
    const std::string_view owner = name.substr(0, name.find_first_of(kNameSeparators));
    for (const SpawnedClassId id : scenario.spawned_classes.ids()) {
        SpawnedClass& spawned = scenario.spawned_classes[id];
        const std::optional<std::uint32_t> number = number_in_spawned_name(owner, spawned.stem);
        for (const ObjectId part :
             number ? scenario.actors[spawned.template_actor].ticks : IdRange<ObjectId>{}) {
            if (ascii_lower(scenario.names[part].substr(spawned.stem.size() + 2)) ==
                ascii_lower(name.substr(owner.size()))) {
                if (!spawned.named.contains(*number)) {
                    spawned.named[*number] = add_copy(scenario, id, *number);
                }
                return same_part_of(scenario, spawned.named[*number], part);
            }
        }
    }
    return std::nullopt;
}

std::string spelled(const Scenario& scenario, const ValueName& name) {
    const std::string& declared = scenario.values[name.declared];
    return name.number ? with_number(declared, '*', std::to_string(*name.number)) : declared;
}

bool is_chosen(const Scenario& scenario, const ValueChoice& choice, const ValueName& name) {
    if (!name.number && scenario.values[name.declared].find('*') == npos) {
        return std::ranges::binary_search(choice.declared, name.declared);
    }
    const std::string text = spelled(scenario, name);
    return std::ranges::any_of(choice.patterns, [&](const std::string& pattern) {
        return matches_pattern(pattern, text);
    });
}

std::string user_of(const Scenario& scenario, const Access& access) {
    return scenario.names[access.tick] + (access.at_begin_play ? ":BeginPlay" : "");
}

std::vector<Edge> declared_prerequisites(const Scenario& scenario, ObjectId id) {
    const std::span<const Edge> written =
        scenario.edges[scenario.ticks[template_of(scenario, id)].prerequisites];
    const SpawnedClass* spawned = spawned_class_of(scenario, id);
    if (spawned == nullptr) {
        return {written.begin(), written.end()};
    }
    const ActorId self = *scenario.ticks[id].actor;
    std::vector<Edge> edges;
    for (Edge edge : written) {
        if (adapt_to_copy(scenario, *spawned, self, edge)) {
            edges.push_back(edge);
        }
    }
    return edges;
}

std::vector<DroppedEdge> dropped_edges_of(const Scenario& scenario, ActorId copy) {
    const SpawnedClass& spawned = scenario.spawned_classes[*scenario.actors[copy].spawned_class];
    std::vector<DroppedEdge> edges;
    for (auto [dependant, edge] : scenario.dropped_edges) {
        if (scenario.ticks[dependant].actor == spawned.template_actor &&
            adapt_to_copy(scenario, spawned, copy, edge)) {
            edges.push_back({same_part_of(scenario, copy, dependant), edge});
        }
    }
    return edges;
}

std::tuple<ObjectId, std::uint32_t, ObjectId> declaration_order(const Scenario& scenario,
                                                                ObjectId id) {
    const SpawnedClass* spawned = spawned_class_of(scenario, id);
    if (spawned == nullptr) {
        return {id, 0, id};
    }
    return {scenario.actors[spawned->template_actor].ticks.first,
            *scenario.actors[*scenario.ticks[id].actor].number, id};
}

bool stands_for(const Scenario& scenario, const Match& match, ObjectId id,
                std::optional<ActorId> self) {
    return match.id == (match.is_template ? template_of(scenario, id) : id) &&
           (!match.is_own_part || scenario.ticks[id].actor == self) &&
           passes(scenario, match.filter, id, self);
}

std::optional<ObjectId> only_match(const Scenario& scenario, Slice<Match> matches) {
    if (matches.count != 1) {
        return std::nullopt;
    }
    const Match& match = scenario.matches[matches].front();
    return match.is_template || match.filter != CopyFilterId{} ? std::nullopt
                                                               : std::optional(match.id);
}

MatchLookup::MatchLookup(const Scenario& scenario, Slice<Match> matches) : scenario_(&scenario) {
    const std::span<const Match> list = scenario.matches[matches];
    if (list.empty()) {
        return;
    }
    lowest_ = index_of(std::ranges::min(list, {}, &Match::id).id);
    bits_.resize(index_of(std::ranges::max(list, {}, &Match::id).id) - lowest_ + 1);
    for (const Match& match : list) {
        if (match.is_template) {
            templates_.emplace(match.id, match);
        } else {
            bits_[index_of(match.id) - lowest_] = true;
        }
    }
}

bool MatchLookup::contains_copy(ObjectId id) const {
    const auto [first, last] = templates_.equal_range(template_of(*scenario_, id));
    return std::any_of(first, last, [&](const auto& entry) {
        return passes(*scenario_, entry.second.filter, id, {});
    });
}

}  // namespace ticksim
