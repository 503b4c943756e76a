#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "sim/load/read/references.hpp"
#include "sim/load/values/value.hpp"

// Classes are written out in the YAML tree before any actor is read, and their events are read once
// the actors have ids.
namespace ticksim {

enum class ClassKind : std::uint8_t { Actor, Component };

struct ClassDefinition {
    std::string name;
    SourceOffset place{};
    YamlNode body;
    const ClassDefinition* base = nullptr;
    std::optional<ClassKind> builtin_kind;  // None for a class of the scenario's own.
};

// The classes that a scenario can name: its own, those of the files that it includes, and the
// engine's. Making the table reports classes that are defined twice, unknown bases and loops.
class ClassTable {
public:
    explicit ClassTable(const Fields& top);

    // The class that `name` names, in any letter case. If there is none, that is reported.
    const ClassDefinition* find(const Value& name);

    // As find(), without a report.
    const ClassDefinition* find_quietly(const Value& name);

    // Those of the scenario and its includes, in the order they are defined.
    const std::deque<ClassDefinition>& own_classes() const { return own_; }

private:
    const ClassDefinition* find_builtin(std::string_view name);
    void add(const Value& definition);
    void link_to_base(ClassDefinition& definition);
    void check_bases(ClassDefinition& definition);

    const Document& document_;
    std::deque<ClassDefinition> own_;
    std::deque<ClassDefinition> builtin_;  // Empty until one is asked for.

    std::set<SourceOffset> reported_;  // Unknown names, for which a hint has been searched.

    // By name in lower case.
    std::unordered_map<std::string, ClassDefinition*> own_by_name_;
    std::unordered_map<std::string, const ClassDefinition*> builtin_by_name_;
};

// The class and its bases, the furthest base first.
std::vector<const ClassDefinition*> with_bases(const ClassDefinition* definition);

// Writes an actor out as if it had no classes, so that no later reader need know of them. With
//
//     classes: {Grunt: {tick: {group: PostPhysics, interval: 1}}}
//
// {name: Boss, class: Grunt, tick: {interval: 2}} becomes
// {name: Boss, tick: {group: PostPhysics, interval: 2}}. docs/scenarios.md has the rules.
// A `class` that is left names the nearest of the engine's own, since a few of those have rules.
class ClassMerger {
public:
    struct Merged {
        YamlNode actor;
        std::vector<Value> events;                    // Those of its class.
        std::vector<const ClassDefinition*> classes;  // Its own and its components', with bases.
    };

    ClassMerger(const Document& document, ClassTable& classes)
        : document_(document), classes_(classes) {}

    // `actor` is a mapping.
    Merged merge_actor(const Value& actor);

    // Reports misspelt keys in the classes that no actor has used.
    void check_unused_classes();

private:
    // The mappings that describe one thing, from the furthest base class to the thing itself.
    using Layers = std::vector<Fields>;

    Layers layers_of_class(const Value& name, ClassKind kind);
    YamlNode merge_mappings(const Layers& layers, const Section& section,
                            std::vector<YamlNode> children = {});
    std::vector<YamlNode> engine_class_of(const Value& name);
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
    std::vector<const ClassDefinition*> of_actor_;
    std::set<std::string> removed_;   // Of the actor being merged, in lower case.
    bool has_unknown_class_ = false;  // Of the same actor.
    LimitCounter copied_values_{limits::kClassValues};
};

// Whether an actor or any of its components names a class, or has anything else to be merged.
bool uses_classes(const Value& actor);

// The events that a class gives to the actors of one declaration.
struct ClassEvents {
    std::string first_actor;  // Its name: Turret_0, Bullet_* or Boss.
    std::vector<Value> events;
};

// A class in play that `scan` could not read in full.
struct UnresolvedClass {
    std::string name;
    std::vector<Value> lists;               // Its `unresolved` and `assumed`.
    std::vector<std::string> first_actors;  // As in ClassEvents, for each declaration.
};

struct ExpandedClasses {
    std::vector<ClassEvents> events;
    std::map<SourceOffset, UnresolvedClass> unresolved;
    std::vector<std::string> own_names;
};

// Replaces `actors` in `top` by a list without classes, and lists in the Document each class that
// an event can spawn.
ExpandedClasses expand_classes(Fields& top);

void report_unresolved_code(const std::map<SourceOffset, UnresolvedClass>& classes,
                            const NameIndex& index);

// Call it after the actors are declared and before the file's own events are read.
void read_class_events(const std::vector<ClassEvents>& all, const NameIndex& index,
                       Scenario& scenario, Resolver& resolver);

// Whether a file has no top-level key but those that an included file may have, and has classes.
bool is_class_library(const Value& root);

}  // namespace ticksim
