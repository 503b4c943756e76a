#pragma once

#include "sim/load/read/actor_template.hpp"
#include "sim/load/values/fields.hpp"

// The engine's hidden ticks and edges (T10). They become plain tick functions and edges here, so
// the scheduler knows nothing of kinds.
namespace ticksim {

// Reads `kind` and its switches into the component's defaults. Returns its hidden extra ticks.
std::vector<ActorMember> apply_kind(const Fields& fields, bool has_physics, ActorMember& component);

// Once all of an actor's parts are read.
void add_hidden_edges(ActorTemplate& actor_template, const Document& document);

// The actor `World`, if the scenario has `physics`.
std::optional<ActorTemplate> read_world_actor(const Fields& scenario);

}  // namespace ticksim
