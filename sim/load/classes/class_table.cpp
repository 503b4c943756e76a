// Gathers the classes that a scenario can name: the engine's, those of included files, and its own.
#include <algorithm>
#include <cassert>
#include <set>
#include <string>
#include <vector>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/classes/builtin_classes.hpp"
#include "sim/load/classes/classes.hpp"
#include "sim/load/values/value.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

std::deque<BuiltinClass> parse_builtin_classes(YamlTree& tree) {
    constexpr std::string_view kText =
#include "sim/load/classes/builtin_classes.yaml.inc"
        ;
    const std::span<const YamlNode> entries = tree.parse({kText}).children()[1].children();
    std::deque<BuiltinClass> classes;
    for (std::size_t at = 0; at < entries.size(); at += 2) {
        BuiltinClass next{.name = std::string(entries[at].text()), .definition = entries[at + 1]};
        const std::span<const YamlNode> keys = next.definition.children();
        if (keys.empty()) {
            next.is_component = next.name == "ActorComponent";
        } else {
            const auto base = std::ranges::find(classes, keys[1].text(), &BuiltinClass::name);
            assert(keys[0].text() == "extends" && base != classes.end());
            next.base = &*base;
            next.is_component = base->is_component;
            next.activates_itself = base->activates_itself ||
                                    std::ranges::count(keys, "auto_activate", &YamlNode::text) > 0;
        }
        classes.push_back(std::move(next));
    }
    return classes;
}

// A file whose includes are being followed.
struct OpenFile {
    SourceOffset start{};
    Value classes;
    std::vector<Value> includes;
    std::size_t next_include = 0;
};

// The first top-level key that an included file may not have.
const YamlNode* find_foreign_key(const Value& root) {
    const YamlNode* foreign = nullptr;
    root.for_each_merged_mapping([&](const YamlNode& mapping) {
        for (std::size_t at = 0; at < mapping.count && foreign == nullptr; at += 2) {
            const YamlNode& key = mapping.children()[at];
            if (key.text() != "<<" && !is_extension_key(key.text()) &&
                !find_key(Section::Library, key.text())) {
                foreign = &key;
            }
        }
    });
    return foreign;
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
    IncludeCache* cache = document.options.include_cache;
    const YamlNode& node = document.tree.keep(cache != nullptr ? document.tree.parse(file, *cache)
                                                               : document.tree.parse(file));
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
    const Fields fields(root, Section::Library);
    return {file.start, fields["classes"], fields["include"].items()};
}

// The classes of the scenario and of each file that it includes, directly or not, each with its
// name as key(). A file's includes come before its own classes. A file that is reached twice
// counts once.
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

}  // namespace

// They are parsed once, since each scenario of a suite may need them.
const std::deque<BuiltinClass>& builtin_classes() {
    static YamlTree tree(limits::kValues);
    static const std::deque<BuiltinClass> kClasses = parse_builtin_classes(tree);
    return kClasses;
}

const BuiltinClass* find_builtin_class(std::string_view name) {
    const auto found = std::ranges::find(builtin_classes(), name, &BuiltinClass::name);
    return found == builtin_classes().end() ? nullptr : &*found;
}

bool BuiltinClass::is_a(std::string_view ancestor) const {
    const BuiltinClass* next = this;
    while (next != nullptr && next->name != ancestor) {
        next = next->base;
    }
    return next != nullptr;
}

bool is_class_library(const Value& root) {
    return (root.under("classes") || root.under("include")) && find_foreign_key(root) == nullptr;
}

std::vector<const ClassDefinition*> with_bases(const ClassDefinition* definition) {
    std::vector<const ClassDefinition*> chain;
    for (; definition != nullptr; definition = definition->base) {
        chain.push_back(definition);
    }
    std::ranges::reverse(chain);
    return chain;
}

ClassTable::ClassTable(const Fields& top) : document_(top["classes"].document()) {
    for (const Value& definition : collect_class_definitions(top)) {
        add(definition);
    }
    for (ClassDefinition& definition : own_) {
        link_to_base(definition);
    }
    for (ClassDefinition& definition : own_) {
        check_bases(definition);
    }
}

void ClassTable::add(const Value& definition) {
    enforce(limits::kNameBytes, definition.key().size(), definition.key_place());
    const auto [entry, is_new] = own_by_name_.try_emplace(ascii_lower(definition.key()));
    if (!is_new) {
        const ClassDefinition& first = *entry->second;
        const bool is_in_scenario = document_.source.path_of(first.place).empty() &&
                                    !document_.source.path_of(definition.key_place()).empty();
        document_.error(
            definition.key_place(),
            fmt::format("the class {} is defined twice: here, and at {}{}",
                        in_quotes(definition.key()), document_.source.describe_line(first.place),
                        is_in_scenario ? " of the scenario" : ""),
            "to change a class, give the new one another name and 'extends'");
        return;
    }
    YamlNode body = definition.node();
    if (body.kind != YamlNode::Kind::Mapping) {
        if (body.kind != YamlNode::Kind::Empty) {
            definition.refuse("a class's settings",
                              "write its keys under it, or in braces, as in {tick: true}");
        }
        body = {.kind = YamlNode::Kind::Mapping, .place = definition.key_place()};
    }
    entry->second = &own_.emplace_back(ClassDefinition{
        .name = std::string(definition.key()), .place = definition.key_place(), .body = body});
}

void ClassTable::link_to_base(ClassDefinition& definition) {
    const Value base =
        Value(document_, "class", definition.place, &definition.body).under("extends");
    definition.base = find(base);
    // A scenario's own Character can start from the engine's.
    if (definition.base == &definition && find_builtin(definition.name) != nullptr) {
        definition.base = find_builtin(definition.name);
    }
}

// Reports a loop and breaks it, so that later walks up the bases end.
void ClassTable::check_bases(ClassDefinition& definition) {
    std::vector<const ClassDefinition*> chain;
    const ClassDefinition* link = &definition;
    for (; link != nullptr && !link->builtin_kind && std::ranges::count(chain, link) == 0;
         link = link->base) {
        chain.push_back(link);
        enforce(limits::kClassDepth, chain.size(), definition.place);
    }
    if (link == nullptr || link->builtin_kind) {
        return;
    }
    std::string loop = link->name;
    for (auto next = std::ranges::find(chain, link) + 1; next != chain.end(); ++next) {
        loop += fmt::format(" extends {}, which", (*next)->name);
    }
    Value(document_, "class", link->place, &link->body)
        .under("extends")
        .error(fmt::format("this is a loop of classes: {} extends {}", loop,
                           link == chain.back() ? "itself" : link->name));
    own_by_name_.at(ascii_lower(link->name))->base = nullptr;
}

const ClassDefinition* ClassTable::find_builtin(std::string_view name) {
    if (builtin_.empty()) {
        for (const BuiltinClass& builtin : builtin_classes()) {
            const ClassDefinition* base =
                builtin.base == nullptr ? nullptr
                                        : builtin_by_name_.at(ascii_lower(builtin.base->name));
            builtin_.push_back(
                {.name = builtin.name,
                 .body = builtin.definition,
                 .base = base,
                 .builtin_kind = builtin.is_component ? ClassKind::Component : ClassKind::Actor});
            builtin_by_name_[ascii_lower(builtin.name)] = &builtin_.back();
            builtin_by_name_[ascii_lower(builtin.prefixed_name())] = &builtin_.back();
        }
    }
    const auto found = builtin_by_name_.find(ascii_lower(name));
    return found == builtin_by_name_.end() ? nullptr : found->second;
}

const ClassDefinition* ClassTable::find_quietly(const Value& name) {
    if (!name.is(YamlNode::Kind::Scalar) || name.node().count > limits::kNameBytes.most) {
        return nullptr;
    }
    const auto own = own_by_name_.find(ascii_lower(name.node().text()));
    return own != own_by_name_.end() ? own->second : find_builtin(name.node().text());
}

const ClassDefinition* ClassTable::find(const Value& name) {
    if (name.is(YamlNode::Kind::List)) {
        name.refuse("the name of one class", "a class has one base, so chain them with 'extends'");
        return nullptr;
    }
    const ClassDefinition* found = find_quietly(name);
    const std::optional<std::string_view> typed = name.text();
    if (found != nullptr || !typed ||
        !reported_.insert(document_.source.written_at(name.place())).second) {
        return found;
    }
    SpellingSuggester nearest(*typed);
    for (const std::deque<ClassDefinition>* classes : {&own_, &builtin_}) {
        for (const ClassDefinition& candidate : *classes) {
            nearest.consider(candidate.name);
            if (candidate.builtin_kind) {
                nearest.consider(candidate.name,
                                 candidate.name.substr(0, candidate.name.rfind("Component")));
            }
        }
    }
    name.error(fmt::format("there is no class {}", in_quotes(*typed)),
               nearest.hint_or("define it under 'classes', or 'include' the file that does"));
    return nullptr;
}

}  // namespace ticksim
