#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/load/names/references.hpp"
#include "sim/load/values/fields.hpp"

// Where classes meet the rest of the loader. They are written out in the YAML tree before any actor
// is read, and their events are read once the actors have ids.
namespace ticksim {

// The events that a class gives to the actors of one declaration.
struct ClassEvents {
    std::string first_actor;  // Its name: Turret_0, or Boss for an actor without a `count`.
    std::vector<Value> events;
};

// Replaces `actors` in `top` by a list without classes, and lists in the Document each class that
// an event can spawn.
std::vector<ClassEvents> expand_classes(Fields& top);

// Call it after the actors are declared and before the file's own events are read.
void read_class_events(const std::vector<ClassEvents>& all, const NameIndex& index,
                       Scenario& scenario, Resolver& resolver);

// What the actors of an event with a `class` are called before their _0, _1 and so on: the event's
// `name`, or else the class's. It matches a SpawnedClass's stem in all but letter case.
std::optional<std::string_view> spawn_stem(const Fields& event);

}  // namespace ticksim
