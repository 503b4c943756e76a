#pragma once

#include <string_view>
#include <vector>

#include "sim/base/bytes.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/reasons.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// One frame's dependency graph for Graphviz. Unless `only` is empty, it holds just those functions
// and their neighbours.
void write_dot(const Scenario& scenario, const Frame& frame, const Reasons& reasons,
               const std::vector<TickId>& only, ByteSink& sink);

}  // namespace ticksim
