#pragma once

#include <functional>
#include <string>

#include "sim/game/cpp/class_builder.hpp"
#include "sim/game/cpp/expressions.hpp"
#include "sim/game/cpp/scan.hpp"

namespace ticksim::scan {

// What a function's code may need to know of the rest of the project.
struct ProjectLookup {
    // Null if the class is no component.
    std::function<const ClassState*(std::string_view name)> component_class;

    // As ClassState::depth. The greatest of all for a name that is no known class, such as Super.
    std::function<std::size_t(std::string_view name)> class_depth;

    // The text of an FName constant, or else the constant's own name.
    std::function<std::string_view(std::string_view name)> name_constant;
};

struct FunctionToRead {
    const KeptFunction& function;
    std::string_view file;
    Phase phase = Phase::Play;
    ConditionValue runs = ConditionValue::Yes;
};

// The functions of a class that are read where its constructor or a hook calls them outright.
struct Helpers {
    std::map<std::string_view, FunctionToRead> by_name;
    std::set<const Token*> followed_calls;  // The name in each.
    std::size_t calls = 0;
};

// Applies to the class what the function surely does to ticks, and adds a note for everything else
// that it may do to them. In Phase::Play there are only notes.
void read_function(const FunctionToRead& function, const ProjectLookup& project, Helpers& helpers,
                   ClassBuilder& builder);

}  // namespace ticksim::scan
