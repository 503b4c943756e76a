#pragma once

#include <variant>
#include <vector>

#include "sim/model/instances.hpp"

namespace ticksim {

// One thing that a `mesh` expectation says of a mesh's final state.
struct MeshClaim {
    MeshList list = MeshList::Survivors;
    std::variant<std::size_t, std::vector<InstanceId>> wanted;  // A length, or ascending ids.
};

}  // namespace ticksim
