#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/load/classes/class_table.hpp"

namespace ticksim {

// Writes an actor out as if it had no classes, so that no later reader need know of them. With
//
//     classes: {Grunt: {tick: {group: PostPhysics, interval: 1}}}
//
// {name: Boss, class: Grunt, tick: {interval: 2}} becomes
// {name: Boss, tick: {group: PostPhysics, interval: 2}}. docs/classes.md has the rules.
class ClassMerger {
public:
    struct Merged {
        YamlNode actor;
        std::vector<Value> events;  // Those of its class.
    };

    ClassMerger(const Document& document, ClassTable& classes)
        : document_(document), classes_(classes) {}

    // Counts what merging `actor` will copy towards the limit, as far as that can be told quickly.
    // Call it for all actors first, so that too many are refused before any work is done.
    void check_size(const Value& actor);

    // `actor` is a mapping.
    Merged merge_actor(const Value& actor);

    // Reports misspelt keys in the classes that no actor has used.
    void check_unused_classes();

    // Whether an actor or a component has had to be merged without its class.
    bool has_met_unknown_class() const { return has_unknown_class_; }

private:
    // The mappings that describe one thing, from the furthest base class to the thing itself.
    using Layers = std::vector<Fields>;

    Layers layers_of_class(const Value& name, ClassKind kind);
    YamlNode merge_mappings(const Layers& layers, const Section& section);
    YamlNode merge_values(std::vector<Value> values, const KeySpec& key);
    YamlNode merge_ticks(const std::vector<Value>& values);
    YamlNode merge_named_lists(const std::vector<Value>& lists, const Section& section);
    YamlNode merge_component(Layers layers);
    YamlNode join_lists(const std::vector<Value>& lists);
    void note_removed_components(const Layers& actor);
    bool names_removed_component(const Value& reference, bool needs_self) const;

    const Document& document_;
    ClassTable& classes_;
    std::set<const ClassDefinition*> used_;
    std::set<std::string> removed_;  // Of the actor being merged, in lower case.
    bool has_unknown_class_ = false;
    LimitCounter expected_values_{limits::kClassValues};
    LimitCounter copied_values_{limits::kClassValues};
};

// Whether an actor or any of its components names a class, or has anything else to be merged.
bool uses_classes(const Value& actor);

}  // namespace ticksim
