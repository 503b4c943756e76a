#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/load/keys/keys.hpp"
#include "sim/load/names/references.hpp"
#include "sim/model/declarations.hpp"

// An actor as it is written, before `count` copies it and its references are resolved.
namespace ticksim {

struct WrittenEdge {
    Reference prerequisite;
    EdgeCause cause = EdgeCause::Declared;
};

// One entry of `reads` or `writes`.
struct WrittenAccess {
    Reference thing;
    bool writes = false;
    bool at_begin_play = false;
};

// One thing of an actor that has a name: a tick function, a timer or a delay.
struct ActorMember {
    std::string suffix;  // What its name adds to the actor's: "", ":Extra", ".Mesh", ".Mesh:Cloth".
    ObjectDeclaration declaration;
    std::optional<MeshDeclaration> mesh;
    std::vector<WrittenEdge> edges;
    std::vector<WrittenAccess> accesses;

    // Of a component with a `kind`.
    SourceOffset kind_place{};
    bool ticks_before_owner = true;
    std::optional<Reference> moves;
};

// Where it holds a ObjectId, that is the part's index in `parts`, until the actor is declared.
struct ActorTemplate {
    std::string name;
    SourceOffset place{};
    std::optional<std::uint64_t> count;
    ActorDeclaration actor;
    std::optional<Reference> controller;
    std::vector<ActorMember> parts;  // In the order of ActorDeclaration::ticks.
};

}  // namespace ticksim
