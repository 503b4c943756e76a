#pragma once

#include <map>
#include <string>

#include "sim/game/cpp/class_state.hpp"

namespace ticksim::scan {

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
