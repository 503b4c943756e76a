#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "sim/base/diagnostics.hpp"
#include "sim/base/id_vector.hpp"

namespace ticksim {

// One YAML value. It points into a YamlTree, so a copy is cheap, and an alias is just a copy.
struct YamlNode {
    enum class Kind : std::uint8_t { Empty, Scalar, List, Mapping };

    Kind kind = Kind::Empty;
    SourceOffset place{};
    std::uint32_t count = 0;  // Of its bytes or its children.
    const void* data = nullptr;

    bool has_children() const { return kind == Kind::List || kind == Kind::Mapping; }

    // Of a scalar. An empty value has some only if it is spelt out, as `null` or `~`.
    std::string_view text() const {
        return has_children() ? std::string_view()
                              : std::string_view(static_cast<const char*>(data), count);
    }

    // A mapping's children are its keys and values by turns.
    std::span<const YamlNode> children() const {
        return has_children() ? std::span(static_cast<const YamlNode*>(data), count)
                              : std::span<const YamlNode>();
    }
};

// The node and all under it, with aliases expanded. Long text counts as several values.
std::uint64_t count_values(const YamlNode& node);

class IncludeCache;

// Holds the nodes of all the files of one load, in a tenth of the memory that yaml-cpp's own nodes
// take. Nodes never move, so readers can add new ones, as the merging of classes does.
class YamlTree {
public:
    explicit YamlTree(const Limit& most_values) : most_values_(most_values) {}

    YamlNode make_scalar(std::string_view text, SourceOffset place);
    YamlNode make_parent(YamlNode::Kind kind, std::span<const YamlNode> children,
                         SourceOffset place);

    // A copy of the node itself that lives as long as the tree, for a Value to point to.
    const YamlNode& keep(const YamlNode& node);

    // A copy of the node and all under it, with each place replaced.
    const YamlNode& copy(const YamlNode& node,
                         const std::function<SourceOffset(SourceOffset)>& new_place);

    // Adds a file's one document, and returns its root. Throws ScenarioError.
    YamlNode parse(SourceFile file);

    // The same, but a text that `cache` has seen is copied from there, and not parsed again. The
    // cache must outlive the tree.
    YamlNode parse(SourceFile file, IncludeCache& cache);

    bool has_parsed(SourceFile file) const { return parsed_.contains(file.start); }

private:
    std::span<YamlNode> store(std::span<const YamlNode> nodes);

    std::pmr::monotonic_buffer_resource memory_;
    std::set<SourceOffset> parsed_;
    Limit most_values_;
    std::uint64_t values_ = 0;  // In all the files, with aliases expanded.
};

// The included files that have been parsed, for all the scenarios of a suite to share. A file is
// known by its text, so no entry can be out of date. Several threads may use it at once.
class IncludeCache {
private:
    friend class YamlTree;

    struct Entry {
        explicit Entry(const Limit& most_values) : tree(most_values) {}

        std::mutex parsing;
        YamlTree tree;
        bool is_parsed = false;
        std::optional<YamlNode> root;  // Its places count from the start of the text.
    };

    // Null if the text has an error.
    const Entry* find_or_parse(std::string_view text, const Limit& most_values);

    std::mutex mutex_;
    std::map<std::string, std::unique_ptr<Entry>, std::less<>> entries_;
};

// A file's bytes as text without a BOM, with LF line ends, and in UTF-8 if they were UTF-16.
// Bytes of a legacy encoding pass through: in a comment they do no harm.
std::string decode_text(std::string_view bytes);

// Text that is not YAML. The cause may well lie before the place where the parser gave up.
class SyntaxError : public ScenarioError {
public:
    using ScenarioError::ScenarioError;
};

}  // namespace ticksim
