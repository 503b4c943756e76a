#pragma once

#include <optional>

#include "sim/load/read/actor_template.hpp"
#include "sim/load/values/fields.hpp"
#include "sim/model/engine_version.hpp"

namespace ticksim {

// What the rest of a scenario means for each of its actors.
struct ActorContext {
    EngineVersion engine;
    bool has_physics = false;
};

// One item of `actors`. Gives nothing if it has no usable name.
std::optional<ActorTemplate> read_actor(const Value& value, const ActorContext& context);

// A part whose suffix is `prefix` and its `name`, or is empty if it has no usable name.
ActorMember named_part(const Fields& fields, std::string_view prefix, ObjectKind kind);
void add_if_named(ActorMember part, std::vector<ActorMember>& parts);

}  // namespace ticksim
