#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "sim/game/cpp/scan.hpp"
#include "sim/game/cpp/syntax.hpp"
#include "sim/load/classes/builtin_classes.hpp"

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
    bool operator<(const ObjectRef& other) const {
        return std::tie(kind, index, sibling) < std::tie(other.kind, other.index, other.sibling);
    }
};

inline constexpr ObjectRef kThis{.kind = ObjectRef::Kind::Own};

// One thing that a constructor, a Blueprint's defaults or a start-up hook does.
struct ClassChange {
    ObjectRef object;  // Own; for a prerequisite in a component, also Owner or Sibling.
    std::optional<Setting> setting;  // None for a prerequisite.
    StatedValue value;               // Without text, the setting is to have none.
    ObjectRef prerequisite;
    bool is_removal = false;
    std::size_t hook = 0;   // 0 for a default, and else its place in kSetUpHooks, from 1.
    std::size_t depth = 0;  // Of the class that does it.
};

struct ClassState;

// The actor or component itself, or one of an actor's components.
struct ObjectState {
    std::string name;
    std::string object_name;           // As given to CreateDefaultSubobject.
    const ClassState* type = nullptr;  // Of a component that a scanned class creates or replaces.
    const SettingValues* engine_values = nullptr;  // Of the others, as the engine makes them.
    bool is_movement = false;

    bool can_ever_tick = false;
    bool is_can_ever_tick_sure = true;  // Not if it is computed, or if the base class is unknown.
    SourceLine can_ever_tick_source;
    bool has_own_can_ever_tick = false;  // The source sets it on this very object.
    bool is_removed = false;

    // What the file of classes says on this very object, in this class and its bases.
    SettingValues written;
    std::set<std::string> written_prerequisites;
};

// How an object stands once it has begun play. A subclass starts from a copy.
struct ClassState {
    std::string name;                            // As the file of classes calls it.
    const BuiltinClass* engine_class = nullptr;  // The nearest.
    const ClassState* base = nullptr;            // Of a scanned class.
    std::size_t depth = 0;                       // The scanned classes down to this one.
    bool is_component = false;
    bool has_unknown_base = false;
    bool wants_initialize_component = false;

    std::vector<ObjectState> objects;
    std::map<std::string_view, ObjectRef> members;         // And the engine's getters.
    std::map<std::string_view, std::string_view> getters;  // Each to the member that it returns.
    std::vector<ClassChange> changes;                      // In the order in which they happen.
    std::vector<ClassChange> edges;  // The prerequisites among them that last.

    // Where this class's own code enables the tick of an object that cannot tick.
    std::vector<std::pair<std::size_t, SourceLine>> enables_in_vain;

    bool is_scanned() const { return base != nullptr; }
    bool extends(const ClassState& other) const;
};

inline constexpr std::string_view kRoot = "RootComponent";

// Builds one class from what its code does. A base's BeginPlay comes after a subclass's
// constructor, and a subclass may skip it. So all the changes are kept, and finish() writes down
// how their outcome differs from the base's. Objects go by their index in ClassState::objects.
class ClassBuilder {
public:
    // `base` must outlive the class.
    ClassBuilder(const ClassState& base, std::string name, const SourceLine& source);

    ClassState& state() { return state_; }
    const ClassState& state() const { return state_; }

    void note(NoteKind kind, const SourceLine& source, std::string text);

    // Between these two, changes are those of this class's version of a hook. What its bases do
    // there happens only at call_base_hook(), as far as the base at this depth. end_hook() says
    // whether any of that was skipped.
    void start_hook(std::size_t hook);
    void call_base_hook(std::size_t depth);
    bool end_hook();
    std::size_t hook() const { return hook_; }

    void set(std::size_t object, Setting setting, StatedValue value);

    // As it stands at this point. Empty if it has none.
    std::string value_of(std::size_t object, Setting setting) const;

    // The code gives this setting a value that is not known, surely or perhaps.
    void set_unknown(std::size_t object, Setting setting, ConditionValue runs);

    // `wanted_name` is changed if an inherited component has it.
    std::size_t add_component(std::string_view wanted_name, std::string object_name,
                              const ClassState& type, const SourceLine& source);
    std::optional<std::size_t> find_subobject(const std::string& object_name) const;
    void replace_class(std::size_t object, const ClassState& type, const SourceLine& source);
    void remove_component(std::size_t object, const SourceLine& source);

    // Null if there is none yet, and NotTicking or Unknown if a base class has one of its own.
    ObjectRef root() const;

    // Both ends are Own, Owner or Sibling, and differ.
    void add_prerequisite(const ObjectRef& dependant, const ObjectRef& prerequisite,
                          const SourceLine& source);

    // False if no scanned code has added it.
    bool remove_prerequisite(const ObjectRef& dependant, const ObjectRef& prerequisite);

    // Leaves state() as a subclass starts from it.
    ScannedClass finish();

private:
    using Changes = std::vector<const ClassChange*>;

    void add_change(ClassChange change);
    ScannedObject& entry_for(std::size_t object, const SourceLine& source);
    std::string reference_to(const ObjectRef& object) const;
    std::optional<ObjectRef> seen_from_owner(const ObjectRef& object, std::size_t component) const;
    void add_edges_of_component(std::size_t component);
    void find_lasting_edges();
    void write_settings(std::size_t object, const Changes& changes, const ObjectRef& root);
    void write_prerequisites(std::size_t object, const Changes& edges);
    void state_can_ever_tick(std::size_t object, ScannedObject& entry);

    ClassState state_;
    SourceLine source_;
    std::size_t hook_ = 0;
    std::vector<ClassChange> of_base_hook_;  // Until it is called.
    std::map<std::size_t, ScannedObject> entries_;
    std::map<std::string, std::size_t> index_by_lower_name_;
    std::map<std::string, std::size_t> index_by_lower_object_name_;
    std::vector<Note> notes_;
};

}  // namespace ticksim::scan
