#pragma once

#include <string>

#include "sim/base/diagnostics.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/instance_phrases.hpp"
#include "sim/model/scenario.hpp"

// The model in the user's words, so that warnings, tables and diffs all say a thing the same way.
namespace ticksim {

// "set_interval Radar to 0.5", without who did it.
std::string describe(const EventRecord& event, const Names& names);

// The event must have a target.
std::string name_of_target(const EventRecord& event, const Names& names);

// What an event with a `by` happened inside: "Gun:Fire", or "Bomb:BeginPlay".
std::string name_of_trigger(const EventRecord& event, const Names& names);

// Why `dependant` has this edge: "line 4", or "because Hero.Move is a movement component, line 9".
std::string describe_origin(const Scenario& scenario, ObjectId dependant, const Edge& edge);

// "the dependency of A on B is dropped, because B can never tick", with its mend.
Diagnostic describe_dropped(const Scenario& scenario, ObjectId dependant, const Edge& edge);

}  // namespace ticksim
