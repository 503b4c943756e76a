#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/model/engine_version.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/instances.hpp"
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

// Removals and their faults in the user's words.

// Said wherever by_id is advised, because the engine has calls of nearly that name.
inline constexpr std::string_view kByIdCaveat =
    "by_id is a map from id to index that the game keeps; the engine's own id calls reuse ids and "
    "are not for foliage";

// "indices [1, 3] meant ids [1, 3] but removed [1, 4]".
std::string describe(const RemovalRecord& removal);

// "wrongly removed".
std::string_view describe(MeshList list);

// Whether any list of faults has an id in it.
bool has_faults(const MeshState& mesh);

// It has no faults, and no index out of range that would stop the scenario's engine.
bool is_right(const MeshState& mesh);

// "instance 4 wrongly removed", for each list of faults that is not empty.
std::vector<std::string> list_faults(const MeshState& mesh);

// "instance 4 wrongly removed; instance 3 missed", or nothing for a mesh without faults.
std::string describe_faults(const MeshState& mesh);

// "'removal: by_id'", with the table that goes with it if the game keeps one.
std::string settings_always_right(const MeshDeclaration& mesh);

// The setting of a mesh whose call this engine does not have, such as "remove_at_swap: true".
std::optional<std::string_view> setting_not_in(EngineVersion engine, const MeshDeclaration& mesh);

// I4: whether these indices would stop an engine that follows `rules`.
bool is_fatal(const OutOfRange& indices, const MeshDeclaration& mesh, const EngineRules& rules);

// "5.5 and 5.6", or nothing if they stop no engine.
std::string engines_where_fatal(const OutOfRange& indices, const MeshDeclaration& mesh);

// "index 4 is out of range at its turn in frame 1, when Forest.Trees has 4 entries".
std::string describe_out_of_range(const OutOfRange& indices, std::string_view mesh_name,
                                  const FrameClock& clock);

// "this is fatal in Unreal 5.5 and 5.6, but the scenario's engine, 5.8, ignores it".
std::string describe_danger(const OutOfRange& indices, const MeshDeclaration& mesh,
                            EngineVersion engine);

}  // namespace ticksim
