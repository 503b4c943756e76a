#include <algorithm>
#include <array>
#include <cassert>
#include <map>

#include "sim/base/text.hpp"
#include "sim/load/classes/classes.hpp"

namespace ticksim {
namespace {

bool is_switched_off(const Value& value) {
    return value.key() != "count" && find_boolean(value.node().text()) == false;
}

// Whether `layer` gives a key that takes the place of what earlier layers say under `key`.
bool gives_alternative(const Fields& layer, const Section& section, const KeySpec& key) {
    if (key.merge == KeyMerge::AddsUp && key.name == "depends_on") {
        return !layer["inherit_depends_on"].boolean().value_or(true);
    }
    return key.merge == KeyMerge::Alternative &&
           std::ranges::any_of(section.keys, [&](const KeySpec& other) {
               return other.merge == KeyMerge::Alternative && &other != &key && layer[other.name] &&
                      !is_switched_off(layer[other.name]);
           });
}

// `text` must outlive the tree, as a literal or a name from the table of keys does.
YamlNode literal_node(std::string_view text, SourceOffset place) {
    return {YamlNode::Kind::Scalar, place, static_cast<std::uint32_t>(text.size()), text.data()};
}

Fields layer_of(const Value& mapping, const Section& section) {
    return {mapping, section, Fields::Partial{}};
}

bool is_removal(const Fields& layer) {
    return layer.can_have("remove") && layer["remove"].boolean().value_or(false);
}

// Reports each key of a class that the thing which uses it cannot have.
void check_fits(const Fields& layer, const ClassDefinition& definition, ClassKind kind) {
    const bool is_actor = kind == ClassKind::Actor;
    for (const KeySpec& key : Section::Class.keys) {
        const Value value = layer[key];
        if (!value || key.name == "extends" || key.section == &Section::ScanNote ||
            (is_actor && key.name == "events") ||
            find_key(is_actor ? Section::Actor : Section::Component, key.name)) {
            continue;
        }
        value.document().error(
            value.key_place(),
            fmt::format("the class {} is used for {}, which cannot have '{}'",
                        in_quotes(definition.name), is_actor ? "an actor" : "a component",
                        key.name),
            is_actor ? "use it under 'components'" : "that key belongs in the class of an actor");
    }
}

}  // namespace

bool uses_classes(const Value& actor) {
    return actor.under("class") ||
           std::ranges::any_of(actor.under("components").items(), [](const Value& component) {
               return component.under("class") || component.under("remove");
           });
}

// Each use gets a copy of the class with places of its own, by which messages can name the use.
ClassMerger::Layers ClassMerger::layers_of_class(const Value& name, ClassKind kind) {
    const ClassDefinition* named = name ? classes_.find(name) : nullptr;
    if (named == nullptr) {
        has_unknown_class_ = has_unknown_class_ || name;
        return {};
    }
    const std::vector<const ClassDefinition*> chain = with_bases(named);
    if (chain.front()->builtin_kind.value_or(kind) != kind) {
        const bool is_actor = kind == ClassKind::Actor;
        name.error(fmt::format("{} is the class of {}, but this is {}",
                               in_quotes(name.node().text()), is_actor ? "a component" : "an actor",
                               is_actor ? "an actor" : "a component"),
                   is_actor ? "put it under an actor's 'components'" : "put it under 'actors'");
        has_unknown_class_ = true;
        return {};
    }
    SourceText& source = document_.source;
    const SourceOffset use = name.place();
    Layers layers;
    for (const ClassDefinition* definition : chain) {
        used_.insert(definition);
        of_actor_.push_back(definition);
        copied_values_.spend(count_values(definition->body), use);
        // No file on the user's disk holds the engine's classes, so their lines show as the use.
        const YamlNode& body = document_.tree.copy(definition->body, [&](SourceOffset written) {
            return definition->builtin_kind ? source.add_use(use, source.used_at(use).value_or(use))
                                            : source.add_use(written, use);
        });
        layers.push_back(layer_of(Value(document_, "class", body.place, &body), Section::Class));
        check_fits(layers.back(), *definition, kind);
    }
    return layers;
}

// The key `class` and its value, or nothing if no class of the engine's is among the bases.
std::vector<YamlNode> ClassMerger::engine_class_of(const Value& name) {
    const ClassDefinition* nearest = classes_.find_quietly(name);
    while (nearest != nullptr && !nearest->builtin_kind) {
        nearest = nearest->base;
    }
    if (nearest == nullptr) {
        return {};
    }
    return {literal_node("class", name.key_place()),
            document_.tree.make_scalar(nearest->name, name.place())};
}

// These call one another as deep as the table of keys nests, whatever the input.
// NOLINTBEGIN(misc-no-recursion)

// `children` are the keys and values that it starts with.
YamlNode ClassMerger::merge_mappings(const Layers& layers, const Section& section,
                                     std::vector<YamlNode> children) {
    assert(!layers.empty());
    for (const KeySpec& key : section.keys) {
        std::vector<Value> values;
        for (const Fields& layer : layers) {
            if (gives_alternative(layer, section, key)) {
                values.clear();
            }
            if (layer.can_have(key.name) && layer[key.name]) {
                values.push_back(layer[key.name]);
            }
        }
        const bool is_left_out =
            values.empty() || key.merge == KeyMerge::UsedUp ||
            (key.merge == KeyMerge::Sibling && names_removed_component(values.back(), false));
        if (!is_left_out) {
            children.push_back(literal_node(key.name, values.back().key_place()));
            children.push_back(merge_values(std::move(values), key));
        }
    }
    return document_.tree.make_parent(YamlNode::Kind::Mapping, children, layers.back().place());
}

YamlNode ClassMerger::merge_values(std::vector<Value> values, const KeySpec& key) {
    if (key.merge == KeyMerge::AddsUp) {
        return join_lists(values);
    }
    if (key.section == nullptr) {
        return values.back().node();
    }
    if (*key.section == Section::Tick) {
        return merge_ticks(values);
    }
    if (key.is_list && find_key(*key.section, "name")) {
        return merge_named_lists(values, *key.section);
    }
    // Anything but a mapping replaces what came before it.
    Layers layers;
    for (const Value& value : values) {
        if (value.is(YamlNode::Kind::Mapping)) {
            layers.push_back(layer_of(value, *key.section));
        } else {
            layers.clear();
        }
    }
    return layers.empty() ? values.back().node() : merge_mappings(layers, *key.section);
}

// `tick: false` is `tick: {can_ever_tick: false}`, so that it keeps the base's other settings.
YamlNode ClassMerger::merge_ticks(const std::vector<Value>& values) {
    Layers layers;
    for (const Value& value : values) {
        if (value.is(YamlNode::Kind::Mapping)) {
            layers.push_back(layer_of(value, Section::Tick));
        } else if (value.is(YamlNode::Kind::Scalar) && find_boolean(value.node().text())) {
            const std::array pair{literal_node("can_ever_tick", value.key_place()), value.node()};
            const YamlNode& mapping = document_.tree.keep(
                document_.tree.make_parent(YamlNode::Kind::Mapping, pair, value.place()));
            layers.push_back(
                layer_of(Value(document_, "tick", value.key_place(), &mapping), Section::Tick));
        } else {
            return value.node();  // For the actor's reader to refuse.
        }
    }
    return merge_mappings(layers, Section::Tick);
}

YamlNode ClassMerger::merge_named_lists(const std::vector<Value>& lists, const Section& section) {
    std::vector<Layers> things;
    std::map<std::string, std::size_t> inherited;  // By name in lower case: the index in `things`.
    for (const Value& list : lists) {
        // Two of one name in one list stay two, and so are reported as they are without classes.
        std::map<std::string, std::size_t> given_here;
        for (const Value& item : list.items()) {
            const Fields layer = layer_of(item, section);
            const std::string name = layer["name"] ? ascii_lower(layer["name"].node().text()) : "";
            auto earlier = inherited.extract(name);
            if (is_removal(layer) && earlier) {
                things[earlier.mapped()].clear();
            } else if (is_removal(layer) && has_unknown_class_) {
                continue;
            } else if (is_removal(layer)) {
                layer["remove"].error(
                    "no class gives a component of this name, so none can be removed");
            } else if (item.is(YamlNode::Kind::Mapping)) {
                const std::size_t index = earlier ? earlier.mapped() : things.size();
                things.resize(std::max(things.size(), index + 1));
                things[index].push_back(layer);
                given_here.emplace(name, index);
            }
        }
        given_here.erase("");
        inherited.merge(given_here);
    }
    std::vector<YamlNode> items;
    for (Layers& layers : things) {
        if (!layers.empty()) {
            items.push_back(section == Section::Component ? merge_component(std::move(layers))
                                                          : merge_mappings(layers, section));
        }
    }
    return document_.tree.make_parent(YamlNode::Kind::List, items, lists.back().place());
}

// Only the nearest `class` counts, and it goes beneath all that is written on the component itself.
YamlNode ClassMerger::merge_component(Layers layers) {
    Value name = layers.front()["class"];
    for (const Fields& layer : layers) {
        name = layer["class"] ? layer["class"] : name;
    }
    Layers all = layers_of_class(name, ClassKind::Component);
    const std::ptrdiff_t builtin_layers = std::ranges::count_if(
        with_bases(all.empty() ? nullptr : classes_.find_quietly(name)),
        [](const ClassDefinition* link) { return link->builtin_kind.has_value(); });
    all.insert(all.end(), layers.begin(), layers.end());
    // The engine's hierarchical mesh says how its instances behave, but not that it has any.
    if (std::none_of(all.begin() + builtin_layers, all.end(),
                     [](const Fields& layer) { return static_cast<bool>(layer["instances"]); })) {
        for (Fields& layer : all) {
            layer.remove("instances");
        }
    }
    return merge_mappings(all, Section::Component, engine_class_of(name));
}

// NOLINTEND(misc-no-recursion)

YamlNode ClassMerger::join_lists(const std::vector<Value>& lists) {
    std::vector<YamlNode> items;
    std::set<std::string> seen;
    for (const Value& list : lists) {
        for (const Value& item : list.items()) {
            const bool is_repeat = item.is(YamlNode::Kind::Scalar) &&
                                   !seen.insert(ascii_lower(item.node().text())).second;
            if (!is_repeat &&
                !(item.key() == "depends_on" && names_removed_component(item, true))) {
                items.push_back(item.node());
            }
        }
    }
    return document_.tree.make_parent(YamlNode::Kind::List, items, lists.back().place());
}

void ClassMerger::note_removed_components(const Layers& actor) {
    removed_.clear();
    for (const Fields& layer : actor) {
        for (const Value& component : layer["components"].items()) {
            const Value name = component.under("name");
            const std::string lower = name ? ascii_lower(name.node().text()) : "";
            if (component.under("remove").boolean().value_or(false)) {
                removed_.insert(lower);
            } else {
                removed_.erase(lower);
            }
        }
    }
}

// What named a component that has been removed goes with it.
bool ClassMerger::names_removed_component(const Value& reference, bool needs_self) const {
    if (removed_.empty()) {
        return false;
    }
    constexpr std::string_view kOwn = "self.";
    const std::string text = ascii_lower(reference.node().text());
    const std::string name = text.substr(text.starts_with(kOwn) ? kOwn.size() : 0);
    return (text.starts_with(kOwn) || !needs_self) &&
           removed_.contains(name.substr(0, name.find(':')));
}

ClassMerger::Merged ClassMerger::merge_actor(const Value& actor) {
    has_unknown_class_ = false;
    of_actor_.clear();
    Fields own = layer_of(actor, Section::Actor);
    Layers layers = layers_of_class(own["class"], ClassKind::Actor);
    Merged merged;
    for (const Fields& layer : layers) {
        merged.events = layer["events"] ? layer["events"].items() : merged.events;
    }
    layers.push_back(own);
    note_removed_components(layers);
    merged.actor = merge_mappings(layers, Section::Actor, engine_class_of(own["class"]));
    // Half an actor would give false errors. It keeps only its name, so that the rest can be read.
    if (has_unknown_class_) {
        document_.has_unknown_class = true;
        for (const KeySpec& key : Section::Actor.keys) {
            if (key.is_for_classes) {
                own.remove(key.name);
            }
        }
        return {merge_mappings({own}, Section::Actor)};
    }
    merged.classes = std::move(of_actor_);
    return merged;
}

void ClassMerger::check_unused_classes() {
    std::vector<std::pair<Value, const Section*>> pending;
    for (const ClassDefinition& definition : classes_.own_classes()) {
        if (!used_.contains(&definition)) {
            pending.emplace_back(Value(document_, "class", definition.place, &definition.body),
                                 &Section::Class);
        }
    }
    while (!pending.empty()) {
        const auto [mapping, section] = pending.back();
        pending.pop_back();
        const Fields fields = layer_of(mapping, *section);
        for (const KeySpec& key : section->keys) {
            const Value value = fields[key];
            if (value && key.shape == ValueShape::Class) {
                classes_.find(value);
            }
            if (!value || key.section == nullptr) {
                continue;
            }
            for (const Value& item : value.items()) {
                if (item.is(YamlNode::Kind::Mapping)) {
                    pending.emplace_back(item, key.section);
                }
            }
        }
    }
}

}  // namespace ticksim
