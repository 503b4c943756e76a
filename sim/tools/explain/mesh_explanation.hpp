#pragma once

#include "sim/tools/explain/explain.hpp"

namespace ticksim {

// Runs the scenario and tells what happens to one mesh: each batch step by step, and all that is
// added, brought back or cleared. Throws ScenarioError past a limit, or if the mesh never has the
// instance that is asked about.
Explanation explain_mesh_batches(const Scenario& scenario, const MeshQuestion& question);

}  // namespace ticksim
