#pragma once

#include <vector>

#include "sim/instances/request.hpp"
#include "sim/model/frame.hpp"

namespace ticksim {

// Does to `array` what the game's code would do with a batch (I3), and adds what that would cost
// the engine to `cost`. Returns the ids removed, in the order they went.
std::vector<InstanceId> carry_out(Request batch, const MeshDeclaration& mesh, InstanceArray& array,
                                  RemovalCost& cost);

}  // namespace ticksim
