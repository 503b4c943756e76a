#pragma once

#include <string>

#include "sim/model/diagnostics.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"

// The model in the user's words, so that warnings, tables and diffs all say a thing the same way.
namespace ticksim {

// "set_interval Radar to 0.5", without who did it.
std::string describe(const EventRecord& event, const Names& names);

// "indices [1, 3] meant ids [1, 3] but removed [1, 4]".
std::string describe(const RemovalRecord& removal);

// "wrongly removed".
std::string_view describe(MeshList list);

// Why `dependant` has this edge: "line 4", or "because Hero.Move is a movement component, line 9".
std::string describe_origin(const Scenario& scenario, TickId dependant, const Edge& edge);

// One side of the edge can never tick (T2). The loader and add_dependency both meet this.
void warn_of_dropped_edge(const Scenario& scenario, TickId dependant, const Edge& edge,
                          Diagnostics& diagnostics);

}  // namespace ticksim
