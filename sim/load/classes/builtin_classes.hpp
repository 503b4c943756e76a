#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "sim/load/yaml/yaml_tree.hpp"

// The engine's own classes, such as Character. builtin_classes.yaml defines them.
namespace ticksim {

struct BuiltinClass {
    std::string name;                    // Without its A or U.
    const BuiltinClass* base = nullptr;  // Null for Actor and ActorComponent.
    bool is_component = false;
    bool activates_itself = false;
    YamlNode definition;

    std::string prefixed_name() const { return (is_component ? "U" : "A") + name; }

    // Whether it is that class, or extends it.
    bool is_a(std::string_view ancestor) const;
};

// Each comes after its base. The places in their definitions mean nothing.
const std::deque<BuiltinClass>& builtin_classes();

// By its exact name; null if there is none.
const BuiltinClass* find_builtin_class(std::string_view name);

}  // namespace ticksim
