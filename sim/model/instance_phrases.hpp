#pragma once

#include <string>

#include "sim/model/instances.hpp"

// Removals and their faults in the user's words.
namespace ticksim {

// "indices [1, 3] meant ids [1, 3] but removed [1, 4]".
std::string describe(const RemovalRecord& removal);

// "wrongly removed".
std::string_view describe(MeshList list);

bool removed_what_it_meant(const RemovalRecord& removal);
bool has_faults(const MeshState& mesh);

// "instance 4 wrongly removed; instance 3 missed", or nothing for a mesh without faults.
std::string describe_faults(const MeshState& mesh);

}  // namespace ticksim
