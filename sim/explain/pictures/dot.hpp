#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/base/bytes.hpp"
#include "sim/model/finding.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/reasons.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// A frame that has just run with its reasons noted, and lint's findings about the whole run.
struct GraphedFrame {
    const Scenario& scenario;
    const Frame& frame;
    const Reasons& reasons;
    const std::vector<Finding>& findings;
};

// One frame's dependency graph for Graphviz. If there is an `only`, it holds just those functions
// and their neighbours. `options` goes in the title.
void write_dot(const GraphedFrame& graphed, const std::optional<std::vector<ObjectId>>& only,
               std::string_view options, ByteSink& sink);

}  // namespace ticksim
