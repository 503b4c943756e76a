#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/game/cpp/cpp/condition.hpp"
#include "sim/game/cpp/scanned_class.hpp"

// How an object stands once its class's constructors have run. A subclass starts from a copy.
namespace ticksim::scan {

// What an expression points to.
struct ObjectRef {
    enum class Kind : std::uint8_t {
        Unknown,     // Known only in play.
        Null,        // nullptr, or a component that the class does not create.
        Own,         // `this`, or one of an actor's components.
        Owner,       // In a component: its actor.
        Sibling,     // In a component: the mesh or the movement of its Character.
        EditorOnly,  // A component that only the editor has.
        NotTicking,  // It exists, but is no actor or component: the world, an attribute set.
    };

    Kind kind = Kind::Unknown;
    std::size_t index = 0;          // Of Own: its place in ClassState::objects, where 0 is `this`.
    std::string_view sibling;       // Of Sibling: its name.
    bool is_tick_function = false;  // The object's primary tick function, and not the object.

    bool is_this() const { return kind == Kind::Own && index == 0; }
    bool operator==(const ObjectRef&) const = default;
};

inline constexpr ObjectRef kThis{.kind = ObjectRef::Kind::Own};

// A prerequisite that a component's class adds, between itself, its owner and its siblings.
struct OwnerEdge {
    ObjectRef dependant;
    ObjectRef prerequisite;
    SourceLine source;
};

struct ClassState;

// The actor or component itself, or one of an actor's components.
struct ObjectState {
    std::string name;
    std::string object_name;           // As given to CreateDefaultSubobject.
    const ClassState* type = nullptr;  // Of a component of an actor.

    bool can_ever_tick = false;
    bool is_can_ever_tick_sure = true;  // Not if it is computed, or if the base class is unknown.
    SourceLine can_ever_tick_source;
    bool starts_enabled = true;
    bool is_removed = false;
    std::set<Setting> written;  // On this object by some scanned class, and not by its own class.
    bool has_own_can_ever_tick = false;  // The source sets it on this very object.
    std::set<std::string> prerequisites;
};

struct ClassState {
    std::string name;  // As the file of classes calls it.
    bool is_component = false;
    bool is_movement = false;
    bool is_scanned = false;
    bool has_unknown_base = false;
    bool wants_initialize_component = false;

    std::vector<ObjectState> objects;
    std::map<std::string_view, ObjectRef> members;         // And the engine's getters.
    std::map<std::string_view, std::string_view> getters;  // Each to the member that it returns.
    std::vector<OwnerEdge> owner_edges;
    std::set<std::string_view> hooks_with_prerequisites;
};

}  // namespace ticksim::scan
