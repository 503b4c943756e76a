#pragma once

#include <optional>

#include "sim/load/blueprint.hpp"
#include "sim/load/value.hpp"

namespace ticksim {

// Nothing if it has no usable name.
std::optional<Blueprint> read_actor(const Value& value, bool has_physics);

}  // namespace ticksim
