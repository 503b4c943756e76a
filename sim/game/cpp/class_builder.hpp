#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/game/cpp/scan.hpp"
#include "sim/game/cpp/syntax.hpp"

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

// How an object stands once its class's constructors have run. A subclass starts from a copy.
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

// Builds one class from what its code does. It keeps two things in step: the ClassState, which is
// all that holds of the class, and the ScannedClass, which is only how it differs from its base.
// Objects are named by their index in ClassState::objects.
class ClassBuilder {
public:
    ClassBuilder(const ClassState& base, std::string name, const SourceLine& source);

    ClassState& state() { return state_; }
    const ClassState& state() const { return state_; }

    void note(NoteKind kind, const SourceLine& source, std::string text);

    void set(std::size_t object, Setting setting, StatedValue value);

    // The code gives this setting a value that is not known, surely or perhaps.
    void set_unknown(std::size_t object, Setting setting, ConditionValue runs);

    // `wanted_name` is changed if an inherited component has it.
    std::size_t add_component(std::string_view wanted_name, std::string object_name,
                              const ClassState& type, const SourceLine& source);
    std::optional<std::size_t> find_subobject(const std::string& object_name) const;
    void replace_class(std::size_t object, const ClassState& type, const SourceLine& source);
    void remove_component(std::size_t object, const SourceLine& source);

    // Both ends are Own, Owner or Sibling, and differ.
    void add_prerequisite(const ObjectRef& dependant, const ObjectRef& prerequisite,
                          const SourceLine& source);

    // False if a base class added it, which the file has no way to undo.
    bool remove_prerequisite(const ObjectRef& dependant, const ObjectRef& prerequisite);

    // Leaves state() as a subclass starts from it.
    ScannedClass finish();

private:
    ScannedObject& changes_to(std::size_t object, const SourceLine& source);
    std::string reference_to(const ObjectRef& object) const;
    std::optional<ObjectRef> seen_from_owner(const ObjectRef& object, std::size_t component) const;
    void add_edges_of_component(std::size_t component);
    void state_can_ever_tick(std::size_t object, ScannedObject& changes);

    ClassState state_;
    std::size_t inherited_owner_edges_;
    std::map<std::size_t, ScannedObject> changes_;
    std::map<std::string, std::size_t> index_by_lower_name_;
    std::vector<Note> notes_;
};

}  // namespace ticksim::scan
