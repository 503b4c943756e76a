#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/load/yaml/yaml_tree.hpp"

// The engine's own classes, such as Character. builtin_classes.yaml defines them.
namespace ticksim {

struct BuiltinClass {
    std::string name;  // Without its A or U.
    std::string base;  // Empty for Actor and ActorComponent.
    bool is_component = false;
    YamlNode definition;

    std::string prefixed_name() const { return (is_component ? "U" : "A") + name; }
};

// Each comes after its base. The places in their definitions mean nothing.
std::vector<BuiltinClass> builtin_classes();

}  // namespace ticksim
