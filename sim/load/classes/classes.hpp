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
    std::string first_actor;  // Its name: Turret_0, Bullet_* or Boss.
    std::vector<Value> events;
};

// Replaces `actors` in `top` by a list without classes, and lists in the Document each class that
// an event can spawn.
std::vector<ClassEvents> expand_classes(Fields& top);

// Call it after the actors are declared and before the file's own events are read.
void read_class_events(const std::vector<ClassEvents>& all, const NameIndex& index,
                       Scenario& scenario, Resolver& resolver);

}  // namespace ticksim
