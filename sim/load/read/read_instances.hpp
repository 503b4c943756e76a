#pragma once

#include <vector>

#include "sim/load/values/fields.hpp"
#include "sim/model/event.hpp"
#include "sim/model/instance_claim.hpp"

// Reads what a scenario says about instanced meshes.
namespace ticksim {

// A component's `instances`.
MeshDeclaration read_instances(const Value& value);

// The keys of an event whose target is a mesh. `event.action` must be set.
void read_mesh_arguments(const Fields& fields, Event& event);

// What a `mesh` expectation claims. Reports it if it claims nothing.
std::vector<MeshClaim> read_mesh_claims(const Fields& fields);

}  // namespace ticksim
