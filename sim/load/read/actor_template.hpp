#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/load/keys/keys.hpp"
#include "sim/model/declarations.hpp"

// An actor as it is written, before `count` copies it and its references are resolved.
namespace ticksim {

struct Reference {
    std::string text;
    SourceOffset place{};
};

struct WrittenEdge {
    Reference prerequisite;
    EdgeCause cause = EdgeCause::Declared;
};

struct WrittenAccess {
    Reference thing;
    bool writes = false;
};

// One tick function or timer of an actor.
struct Part {
    std::string suffix;  // What its name adds to the actor's: "", ":Extra", ".Mesh", ".Mesh:Cloth".
    TickDeclaration declaration;
    std::optional<ComponentKind> component_kind;
    SourceOffset kind_place{};
    bool ticks_before_owner = true;
    std::optional<FrameNumber> stagger_frames;
    std::optional<MeshDeclaration> mesh;
    std::vector<WrittenEdge> edges;
    std::vector<WrittenAccess> accesses;
};

struct ActorTemplate {
    std::string name;
    SourceOffset place{};
    std::optional<std::uint64_t> count;
    ActorDeclaration actor;
    std::optional<Reference> controller;
    std::vector<Part> parts;  // In the order of T2.
};

}  // namespace ticksim
