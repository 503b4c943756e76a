#include "sim/load/classes/builtin_classes.hpp"

#include <algorithm>
#include <cassert>

#include "sim/model/limits.hpp"

namespace ticksim {

std::vector<BuiltinClass> builtin_classes(YamlTree& tree) {
    constexpr std::string_view kText =
#include "sim/load/classes/builtin_classes.yaml.inc"
        ;
    const std::span<const YamlNode> entries = tree.parse({kText}).children()[1].children();
    std::vector<BuiltinClass> classes;
    for (std::size_t at = 0; at < entries.size(); at += 2) {
        BuiltinClass next{.name = std::string(entries[at].text()), .definition = entries[at + 1]};
        const std::span<const YamlNode> keys = next.definition.children();
        if (keys.empty()) {
            next.is_component = next.name == "ActorComponent";
        } else {
            next.base = keys[1].text();
            const auto base = std::ranges::find(classes, next.base, &BuiltinClass::name);
            assert(keys[0].text() == "extends" && base != classes.end());
            next.is_component = base->is_component;
        }
        classes.push_back(std::move(next));
    }
    return classes;
}

std::vector<BuiltinClass> builtin_classes() {
    YamlTree tree(limits::kValues);
    std::vector<BuiltinClass> classes = builtin_classes(tree);
    for (BuiltinClass& builtin : classes) {
        builtin.definition = {};
    }
    return classes;
}

}  // namespace ticksim
