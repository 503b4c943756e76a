#include "sim/load/classes/class_table.hpp"

#include <algorithm>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/classes/builtin_classes.hpp"
#include "sim/load/classes/includes.hpp"

namespace ticksim {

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
    // Each body is counted once, and then the bases' counts are added to it.
    std::map<const ClassDefinition*, std::uint64_t> totals;
    for (ClassDefinition& definition : own_) {
        check_bases(definition);
        for (const ClassDefinition* link : with_bases(&definition)) {
            totals[&definition] = link->size + (link->builtin_kind ? 0 : totals[&definition]);
        }
    }
    for (ClassDefinition& definition : own_) {
        definition.size = totals[&definition];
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
    entry->second = &own_.emplace_back(ClassDefinition{.name = std::string(definition.key()),
                                                       .place = definition.key_place(),
                                                       .body = body,
                                                       .size = count_values(body)});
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
        for (const BuiltinClass& builtin : builtin_classes(document_.tree)) {
            const ClassDefinition* base =
                builtin.base.empty() ? nullptr : builtin_by_name_.at(ascii_lower(builtin.base));
            builtin_.push_back(
                {.name = builtin.name,
                 .body = builtin.definition,
                 .base = base,
                 .builtin_kind = builtin.is_component ? ClassKind::Component : ClassKind::Actor,
                 .size = count_values(builtin.definition) + (base == nullptr ? 0 : base->size)});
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
