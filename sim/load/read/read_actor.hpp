#pragma once

#include <optional>

#include "sim/load/read/actor_template.hpp"
#include "sim/load/read/value.hpp"

namespace ticksim {

// Nothing if it has no usable name.
std::optional<ActorTemplate> read_actor(const Value& value, bool has_physics);

}  // namespace ticksim
