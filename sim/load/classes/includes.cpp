#include "sim/load/classes/includes.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "sim/base/paths.hpp"
#include "sim/base/text.hpp"
#include "sim/load/keys/class_keys.hpp"
#include "sim/load/values/read_file.hpp"

namespace ticksim {
namespace {

// A file whose includes are being followed.
struct OpenFile {
    SourceOffset start{};
    Value classes;
    std::vector<Value> includes;
    std::size_t next_include = 0;
};

// The first top-level key that an included file may not have.
const YamlNode* find_foreign_key(const Value& root) {
    for (const YamlNode* mapping : root.with_merged_mappings()) {
        for (std::size_t at = 0; at < mapping->count; at += 2) {
            const YamlNode& key = mapping->children()[at];
            if (key.text() != "<<" && !is_extension_key(key.text()) &&
                !find_key(key_table::kLibrarySection, key.text())) {
                return &key;
            }
        }
    }
    return nullptr;
}

[[noreturn]] void refuse_include_loop(const Value& include, std::span<const OpenFile> loop) {
    const Document& document = include.document();
    const auto name_of = [&](const OpenFile& file) {
        const std::string_view path = document.source.path_of(file.start);
        return path.empty() ? simplified_path(document.options.path) : std::string(path);
    };
    std::string chain = name_of(loop.front());
    for (const OpenFile& file : loop.subspan(1)) {
        chain += fmt::format(" includes {}, which", name_of(file));
    }
    throw ScenarioError(include.place(),
                        fmt::format("this is a loop of includes: {} includes {}", chain,
                                    loop.size() == 1 ? "itself" : name_of(loop.front())),
                        "move the classes that they share to a file of their own");
}

OpenFile open_included_file(SourceFile file, const Value& include) {
    const Document& document = include.document();
    const YamlNode parsed = document.tree.parse(file);
    const YamlNode& node = document.tree.keep(parsed);
    const Value root(document, "included file", node.place,
                     node.kind == YamlNode::Kind::Empty ? nullptr : &node);
    const YamlNode* foreign = root.is(YamlNode::Kind::Mapping) ? find_foreign_key(root) : nullptr;
    if (foreign != nullptr && find_key(Section::Scenario, foreign->text())) {
        throw ScenarioError(
            foreign->place,
            fmt::format("an included file cannot have {}, and {} includes this one",
                        in_quotes(foreign->text()),
                        document.source.path_of(include.place()).empty()
                            ? fmt::format("{} of the scenario",
                                          document.source.describe_line(include.place()))
                            : document.source.describe_line(include.place())),
            "it holds only 'classes', 'include' and 'description'");
    }
    const Fields fields(root, key_table::kLibrarySection);
    return {file.start, fields["classes"], fields["include"].items()};
}

}  // namespace

bool is_class_library(const Value& root) {
    return (root.under("classes") || root.under("include")) && find_foreign_key(root) == nullptr;
}

// A bad include ends the load, since each class that it was to bring would be reported as unknown.
std::vector<Value> collect_class_definitions(const Fields& top) {
    std::vector<Value> definitions;
    std::set<SourceOffset> reached;
    std::vector<OpenFile> path{{SourceOffset{}, top["classes"], top["include"].items()}};
    while (!path.empty()) {
        OpenFile& file = path.back();
        if (file.next_include == file.includes.size()) {
            const std::vector<Value> own = file.classes.entries();
            definitions.insert(definitions.end(), own.begin(), own.end());
            path.pop_back();
            continue;
        }
        const Value include = file.includes[file.next_include++];
        const std::optional<SourceFile> included = read_named_file(include);
        if (!included) {
            throw ErrorAlreadyReported();
        }
        if (const auto open = std::ranges::find(path, included->start, &OpenFile::start);
            open != path.end()) {
            refuse_include_loop(include, {open, path.end()});
        }
        if (reached.insert(included->start).second) {
            enforce(limits::kIncludedFiles, reached.size(), include.place());
            path.push_back(open_included_file(*included, include));
        }
    }
    return definitions;
}

}  // namespace ticksim
