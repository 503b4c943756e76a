#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/load/keys/key_table.hpp"
#include "sim/load/read/references.hpp"
#include "sim/load/values/value.hpp"
#include "sim/model/declarations.hpp"

// Actors and the other things that tick. actors.cpp reads them, and declare.cpp gives them ids and
// prerequisites.
namespace ticksim::key_table {

inline constexpr KeySpec kName = required(
    not_for_classes({"name", ValueShape::Text, "Any text without . : * or #, but not 'self'."}));
inline constexpr KeySpec kWhenPaused{"when_paused", ValueShape::Boolean,
                                     "Whether it also ticks in paused frames.",
                                     "bTickEvenWhenPaused,IsTickableWhenPaused"};
inline constexpr KeySpec kReads = list(
    merging(KeyMerge::AddsUp, {"reads", ValueShape::Text,
                               "For lint: free names of what it reads, such as Player.location."}));
inline constexpr KeySpec kWrites = list(
    merging(KeyMerge::AddsUp, {"writes", ValueShape::Text,
                               "For lint: free names of what it writes, such as self.location."}));
inline constexpr KeySpec kUnresolved =
    list(of(Section::ScanNote, {"unresolved", ValueShape::Mapping,
                                "What the game does to ticks, and scan could not write down."}));
inline constexpr KeySpec kAssumed = list(
    of(Section::ScanNote, {"assumed", ValueShape::Mapping, "What scan had to take for granted."}));

}  // namespace ticksim::key_table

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
struct WrittenPart {
    std::string suffix;  // What its name adds to the actor's: "", ":Extra", ".Mesh", ".Mesh:Cloth".
    ObjectDeclaration declaration;
    std::optional<MeshDeclaration> mesh;
    std::vector<WrittenEdge> edges;
    std::vector<WrittenAccess> accesses;
    std::string_view object_name;  // Of the component that it is, or belongs to.
    bool is_disabled_by_begin_play = false;

    // Of a component with a `kind`.
    SourceOffset kind_place{};
    bool ticks_before_owner = true;
    bool is_bare_kind = true;  // No movement class of the engine's gives it.
    bool can_move_pawn = true;
    std::optional<Reference> moves;
};

// An actor as it is written, before `count` copies it and its references are resolved. An ObjectId
// in it is an index into `parts`, until the actor is declared.
struct WrittenActor {
    std::string name;
    SourceOffset place{};
    std::optional<std::uint64_t> count;
    ActorDeclaration actor;
    std::optional<Reference> controller;
    std::vector<WrittenPart> parts;  // In the order of ActorDeclaration::ticks.
};

// What the rest of a scenario means for each of its actors.
struct ActorContext {
    EngineVersion engine;
    bool has_physics = false;
};

// One item of `actors`. Gives nothing if it has no usable name.
std::optional<WrittenActor> read_actor(const Value& value, const ActorContext& context);

// The actor `World`, if the scenario has `physics`.
std::optional<WrittenActor> read_world_actor(const Fields& scenario);

// Fills the scenario with all that it declares to exist, and links their prerequisites.
void declare_everything(const Fields& top, Scenario& scenario, NameIndex& index,
                        Resolver& resolver);

}  // namespace ticksim
