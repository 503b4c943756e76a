#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/game/cpp/class_state.hpp"
#include "sim/load/classes/builtin_classes.hpp"

namespace ticksim::scan {

// The classes at the root of a project's own: the built-in ones, as the loader has them, and the
// stand-ins for the engine's and plug-ins' classes that are not built in.
class EngineClasses {
public:
    EngineClasses();

    // By its C++ name, such as ACharacter. Null if it is not built in.
    const ClassState* find(std::string_view name);

    // In lower case, with and without the prefix. A class of such a name would hide a built-in one.
    std::set<std::string> lower_names() const;

    const ClassState& unknown_actor() const { return unknown_actor_; }
    const ClassState& unknown_component() const { return unknown_component_; }

private:
    bool descends_from(const BuiltinClass& builtin, std::string_view ancestor) const;
    ClassState state_of(const BuiltinClass& builtin, std::string_view name) const;
    ClassState stand_in(std::string_view cpp_name) const;

    std::map<std::string, BuiltinClass, std::less<>> builtins_;  // By C++ name.
    std::map<std::string, ClassState, std::less<>> states_;      // Of those asked for so far.
    ClassState unknown_actor_;
    ClassState unknown_component_;
};

}  // namespace ticksim::scan
