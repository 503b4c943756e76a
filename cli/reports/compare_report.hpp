#pragma once

#include <string>
#include <vector>

#include "sim/explain/compare.hpp"

namespace ticksim::cli {

// For each mesh a table of the strategies, the alternatives worth knowing, and a recommendation.
std::string comparison_text(const std::vector<MeshComparison>& meshes);

// The format ticksim-compare/1.
std::string comparison_json(const std::vector<MeshComparison>& meshes);

}  // namespace ticksim::cli
