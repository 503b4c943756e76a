#include "sim/load/read/kinds.hpp"

#include "sim/base/text.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

constexpr std::string_view kWorldEndPhysics = "World:EndPhysics";

Part hidden_tick(std::string suffix, TickGroup group, SourceOffset place,
                 std::initializer_list<std::string_view> prerequisites) {
    Part part{.suffix = std::move(suffix),
              .declaration = {.kind = TickKind::Extra,
                              .place = place,
                              .settings = {.group = group, .can_ever_tick = true}}};
    for (const std::string_view prerequisite : prerequisites) {
        part.edges.push_back({{std::string(prerequisite), place}, EdgeCause::EngineTick});
    }
    return part;
}

constexpr bool is_movement(std::optional<ComponentKind> kind) {
    return kind == ComponentKind::Movement || kind == ComponentKind::CharacterMovement;
}

bool is_on(const Value& value) { return value.boolean().value_or(false); }

void refuse_without_physics(const Value& value) {
    value.error(fmt::format("'{}' needs the engine's physics ticks", value.key()),
                "add 'physics: true' at the top level of the scenario");
}

std::vector<Part> apply_skeletal_mesh(const Fields& fields, bool has_physics, Part& mesh) {
    std::vector<Part> extras;
    mesh.declaration.raises_priority_at_begin_play = true;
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
        Part tick = hidden_tick(mesh.suffix + ":Cloth", TickGroup::PrePhysics, cloth.key_place(),
                                {"self" + mesh.suffix});
        for (const Part& end_physics : extras) {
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
        return "tick_before_owner";
    }
    if (kind == ComponentKind::SkeletalMesh) {
        return "simulate_physics cloth";
    }
    return kind == ComponentKind::Primitive ? "post_physics_tick" : "";
}

}  // namespace

std::vector<Part> apply_kind(const Fields& fields, bool has_physics, Part& component) {
    const Value written = fields["kind"];
    const std::optional<ComponentKind> kind = written.choice<ComponentKind>();
    if (kind || !written) {
        fields.allow_only(
            fmt::format("name tick extra_ticks instances kind attach_to {}", switches_of(kind)),
            kind ? fmt::format("'kind: {}'", word_for(*kind)) : "a component without a 'kind'");
    }
    if (!kind) {
        return {};
    }
    component.component_kind = kind;
    component.kind_place = written.key_place();
    const auto post_physics_tick = [&](SourceOffset place) {
        return hidden_tick(component.suffix + ":PostPhysics", TickGroup::PostPhysics, place,
                           {"self" + component.suffix});
    };
    if (kind == ComponentKind::Primitive) {
        const Value wanted = fields["post_physics_tick"];
        return is_on(wanted) ? std::vector{post_physics_tick(wanted.key_place())}
                             : std::vector<Part>{};
    }
    component.declaration.settings.can_ever_tick = true;
    component.declaration.settings.group = TickGroup::PrePhysics;
    if (kind == ComponentKind::SkeletalMesh) {
        return apply_skeletal_mesh(fields, has_physics, component);
    }
    component.declaration.is_movement = true;
    component.ticks_before_owner = fields["tick_before_owner"].boolean().value_or(true);
    if (kind == ComponentKind::Movement) {
        return {};
    }
    Part extra = post_physics_tick(written.key_place());
    extra.declaration.settings.start_enabled = false;
    return {extra};
}

void add_hidden_edges(ActorTemplate& actor_template) {
    std::vector<Part*> skeletal_meshes;
    for (Part& part : actor_template.parts) {
        if (part.component_kind == ComponentKind::SkeletalMesh) {
            skeletal_meshes.push_back(&part);
        }
    }
    Budget edges{limits::kEdges};
    Part& actor = actor_template.parts.front();
    for (Part& part : actor_template.parts) {
        if (!is_movement(part.component_kind)) {
            continue;
        }
        const Reference movement{"self" + part.suffix, part.kind_place};
        if (part.ticks_before_owner) {
            actor.edges.push_back({movement, EdgeCause::Movement});
        }
        if (part.component_kind == ComponentKind::CharacterMovement) {
            edges.spend(skeletal_meshes.size(), part.kind_place);
            for (Part* mesh : skeletal_meshes) {
                mesh->edges.push_back({movement, EdgeCause::CharacterMovement});
            }
        }
        if (actor_template.controller) {
            part.edges.push_back({*actor_template.controller, EdgeCause::Controller});
        }
    }
    // The linker passes this one over if the actor turns out to wait for its own movement.
    if (actor_template.controller) {
        actor.edges.push_back({*actor_template.controller, EdgeCause::Controller});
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
    ActorTemplate world{.name = "World", .place = place};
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
