#pragma once

#include <vector>

#include "sim/trace/diff/differences.hpp"
#include "sim/trace/recorded.hpp"

namespace ticksim {

void diff_meshes(const std::vector<RecordedMesh>& before, const std::vector<RecordedMesh>& after,
                 const Names& names, DifferenceLog& log);

// Tells how two digests of a list differ.
std::string describe_digests(std::string_view list, const Digest& before, const Digest& after);

}  // namespace ticksim
