#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/base/diagnostics.hpp"
#include "sim/model/ids.hpp"

namespace ticksim {

struct YamlNode {
    enum class Kind : std::uint8_t { Empty, Scalar, List, Mapping };

    Kind kind = Kind::Empty;
    SourceOffset place{};
    std::uint32_t first = 0;  // Into the tree's text or its children. An alias shares these.
    std::uint32_t count = 0;
};

// One YAML document, in a tenth of the memory that yaml-cpp's own nodes take.
struct YamlTree {
    YamlNode root;
    std::string scalars;
    Pool<YamlNode> children;

    std::string_view text_of(const YamlNode& scalar) const {
        return std::string_view(scalars).substr(scalar.first, scalar.count);
    }

    // A mapping's children are its keys and values by turns.
    std::span<const YamlNode> children_of(const YamlNode& node) const {
        return children[{node.first, node.count}];
    }
};

// Text that is not YAML. The cause may well lie before the place where the parser gave up.
class SyntaxError : public ScenarioError {
public:
    using ScenarioError::ScenarioError;
};

// Throws ScenarioError.
YamlTree parse_yaml(std::string_view text);

}  // namespace ticksim
