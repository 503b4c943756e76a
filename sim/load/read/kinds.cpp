#include "sim/load/read/kinds.hpp"

#include <algorithm>
#include <map>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/keys/actor_keys.hpp"
#include "sim/load/names/references.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

constexpr std::string_view kWorldEndPhysics = "World:EndPhysics";

ActorMember hidden_tick(std::string suffix, TickGroup group, SourceOffset place,
                        std::initializer_list<std::string_view> prerequisites) {
    ActorMember part{.suffix = std::move(suffix),
                     .declaration = {.kind = ObjectKind::Extra,
                                     .place = place,
                                     .settings = {.group = group, .can_ever_tick = true}}};
    for (const std::string_view prerequisite : prerequisites) {
        part.edges.push_back({{std::string(prerequisite), place}, EdgeCause::EngineTick});
    }
    return part;
}

bool is_on(const Value& value) { return value.boolean().value_or(false); }

void refuse_without_physics(const Value& value) {
    value.error(fmt::format("'{}' needs the engine's physics ticks", value.key()),
                "add 'physics: true' at the top level of the scenario");
}

std::vector<ActorMember> apply_skeletal_mesh(const Fields& fields, bool has_physics,
                                             ActorMember& mesh) {
    std::vector<ActorMember> extras;
    mesh.declaration.settings.end_group = TickGroup::PostPhysics;
    if (const Value simulate = fields["simulate_physics"]; is_on(simulate)) {
        mesh.declaration.settings.end_group = TickGroup::PrePhysics;
        if (has_physics) {
            extras.push_back(hidden_tick(mesh.suffix + ":EndPhysics", TickGroup::EndPhysics,
                                         simulate.key_place(), {kWorldEndPhysics}));
        } else {
            refuse_without_physics(simulate);
        }
    }
    if (const Value cloth = fields["cloth"]; is_on(cloth)) {
        ActorMember tick = hidden_tick(mesh.suffix + ":Cloth", TickGroup::PrePhysics,
                                       cloth.key_place(), {"self" + mesh.suffix});
        for (const ActorMember& end_physics : extras) {
            tick.edges.push_back(
                {{"self" + end_physics.suffix, cloth.key_place()}, EdgeCause::EngineTick});
        }
        tick.declaration.settings.end_group = TickGroup::PostPhysics;
        tick.declaration.settings.on_dedicated_server = false;
        extras.push_back(std::move(tick));
    }
    return extras;
}

std::string_view switches_of(std::optional<ComponentKind> kind) {
    if (is_movement(kind)) {
        return "tick_before_owner moves";
    }
    if (kind == ComponentKind::SkeletalMesh) {
        return "simulate_physics cloth";
    }
    return kind == ComponentKind::Primitive ? "post_physics_tick" : "";
}

// The component that a movement component `moves` waits for it.
void add_edges_of_moved(ActorTemplate& actor_template, const Document& document) {
    std::map<std::string, ActorMember*> components;
    for (ActorMember& part : actor_template.parts) {
        if (part.declaration.kind == ObjectKind::Component) {
            components.emplace(ascii_lower(part.suffix.substr(1)), &part);
        }
    }
    for (const ActorMember& movement : actor_template.parts) {
        if (!movement.moves) {
            continue;
        }
        const std::string name = ascii_lower(movement.moves->text);
        const std::size_t dot = name.find('.');
        const std::string owner = name.substr(0, dot);
        const bool has_owner =
            dot != npos && (owner == "self" || owner == ascii_lower(actor_template.name));
        const auto moved = components.find(has_owner ? name.substr(dot + 1) : name);
        if (moved != components.end() && moved->second != &movement) {
            moved->second->edges.push_back(
                {{"self" + movement.suffix, movement.moves->place}, EdgeCause::Moved});
            continue;
        }
        SpellingSuggester nearest(movement.moves->text);
        for (const auto& [lower_name, component] : components) {
            if (component != &movement) {
                nearest.consider(std::string_view(component->suffix).substr(1));
            }
        }
        document.error(movement.moves->place,
                       fmt::format("'moves' must name another component of {}, and {} is none",
                                   actor_template.name, in_quotes(movement.moves->text)),
                       nearest.hint_or(""));
    }
}

}  // namespace

std::vector<ActorMember> apply_kind(const Fields& fields, bool has_physics,
                                    ActorMember& component) {
    const Value written = fields["kind"];
    const std::optional<ComponentKind> kind =
        written.choice<ComponentKind>(key_table::kKindAliases);
    if (kind || !written) {
        fields.allow_only(
            fmt::format("name class tick extra_ticks timers delays instances kind attach_to "
                        "auto_activate {}",
                        switches_of(kind)),
            kind ? fmt::format("'kind: {}'", word_for(*kind)) : "a component without a 'kind'");
    }
    if (!kind) {
        return {};
    }
    component.declaration.component_kind = kind;
    component.kind_place = written.key_place();
    const auto post_physics_tick = [&](SourceOffset place) {
        return hidden_tick(component.suffix + ":PostPhysics", TickGroup::PostPhysics, place,
                           {"self" + component.suffix});
    };
    if (kind == ComponentKind::Primitive) {
        const Value wanted = fields["post_physics_tick"];
        return is_on(wanted) ? std::vector{post_physics_tick(wanted.key_place())}
                             : std::vector<ActorMember>{};
    }
    component.declaration.starts_active = true;
    component.declaration.settings.can_ever_tick = true;
    component.declaration.settings.group = TickGroup::PrePhysics;
    if (kind == ComponentKind::SkeletalMesh) {
        return apply_skeletal_mesh(fields, has_physics, component);
    }
    component.moves = read_single_reference(fields["moves"]);
    component.ticks_before_owner = fields["tick_before_owner"].boolean().value_or(true);
    if (kind == ComponentKind::Movement) {
        return {};
    }
    ActorMember extra = post_physics_tick(written.key_place());
    extra.declaration.settings.start_enabled = false;
    return {extra};
}

void add_hidden_edges(ActorTemplate& actor_template, const Document& document) {
    std::vector<ActorMember>& parts = actor_template.parts;
    const auto first_of = [&](ComponentKind kind) {
        return std::ranges::find(
            parts, kind, [](const ActorMember& part) { return part.declaration.component_kind; });
    };
    const auto reference_to = [](const ActorMember& part, SourceOffset place) {
        return Reference{"self" + part.suffix, place};
    };
    ActorMember& actor = parts.front();
    for (const ActorMember& part : parts) {
        if (is_movement(part.declaration.component_kind) && part.ticks_before_owner) {
            actor.edges.push_back({reference_to(part, part.kind_place), EdgeCause::Movement});
        }
    }
    add_edges_of_moved(actor_template, document);
    const auto mesh = first_of(ComponentKind::SkeletalMesh);
    for (const ActorMember& part : parts) {
        if (mesh != parts.end() &&
            part.declaration.component_kind == ComponentKind::CharacterMovement) {
            mesh->edges.push_back(
                {reference_to(part, part.kind_place), EdgeCause::CharacterMovement});
        }
    }
    auto pawn_movement = first_of(ComponentKind::CharacterMovement);
    if (pawn_movement == parts.end()) {
        pawn_movement = first_of(ComponentKind::Movement);
    }
    if (pawn_movement != parts.end()) {
        actor_template.actor.pawn_movement =
            id_at<ObjectId>(static_cast<std::size_t>(pawn_movement - parts.begin()));
    }
    if (actor_template.controller) {
        const WrittenEdge edge{*actor_template.controller, EdgeCause::Controller};
        if (pawn_movement != parts.end()) {
            pawn_movement->edges.push_back(edge);
        }
        // The linker passes this one over if the actor turns out to wait for its pawn movement.
        actor.edges.push_back(edge);
    }
}

std::optional<ActorTemplate> read_world_actor(const Fields& scenario) {
    const Value async_scene = scenario["async_scene"];
    if (!is_on(scenario["physics"])) {
        if (is_on(async_scene)) {
            refuse_without_physics(async_scene);
        }
        return std::nullopt;
    }
    const SourceOffset place = scenario["physics"].key_place();
    ActorTemplate world{.name = "World", .place = place, .actor = {.has_play_events = false}};
    world.parts = {
        {.declaration = {.place = place}},
        hidden_tick(":StartPhysics", TickGroup::StartPhysics, place, {}),
        hidden_tick(":EndPhysics", TickGroup::EndPhysics, place, {"World:StartPhysics"})};
    if (is_on(async_scene)) {
        world.parts.push_back(hidden_tick(":StartAsyncSimulation", TickGroup::EndPhysics,
                                          async_scene.key_place(), {kWorldEndPhysics}));
    }
    return world;
}

}  // namespace ticksim
