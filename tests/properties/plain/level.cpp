#include "tests/properties/plain/level.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>

namespace plain {
namespace {

constexpr auto kStepNames = std::to_array<std::string_view>(
    {"NetReceive", "PreActorTick", "PrePhysics", "StartPhysics", "DuringPhysics", "EndPhysics",
     "PostPhysics", "Latent", "Timers", "Tickables", "Cameras", "PostUpdateWork", "LastDemotable",
     "NewlySpawned", "PostActorTick", "NetSend", "Engine"});

// `*` is any run of characters but `.` and `:`.
bool fits(std::string_view pattern, std::string_view name) {  // NOLINT(misc-no-recursion)
    if (pattern.starts_with('*')) {
        return fits(pattern.substr(1), name) ||
               (!name.empty() && name[0] != '.' && name[0] != ':' && fits(pattern, name.substr(1)));
    }
    if (pattern.empty() || name.empty()) {
        return pattern == name;
    }
    return pattern[0] == name[0] && fits(pattern.substr(1), name.substr(1));
}

}  // namespace

std::string name_of(Step step) { return std::string(kStepNames.at(step)); }

Step step_named(const std::string& name) {
    const auto found = std::ranges::find(kStepNames, name);
    if (found == kStepNames.end()) {
        throw std::invalid_argument("no step is called " + name);
    }
    return static_cast<Step>(found - kStepNames.begin());
}

std::vector<Id> Level::find(std::string reference, std::optional<Id> self) const {
    if (reference.starts_with("self")) {
        reference.replace(0, 4, parts[self.value()].name);
    }
    if (const std::size_t hash = reference.find('#'); hash != std::string::npos) {
        reference.replace(hash, 1, std::to_string(parts[self.value()].number));
    }
    const bool is_pattern = reference.find('*') != std::string::npos;
    std::vector<Id> found;
    for (Id id = 0; id < parts.size(); ++id) {
        // C6: `Hero:*` does not stand for `Hero:BeginPlay`.
        const bool is_hidden = parts[id].role == Role::PlayEvent && reference.ends_with('*');
        if (is_pattern ? !is_hidden && fits(reference, parts[id].name)
                       : reference == parts[id].name) {
            found.push_back(id);
        }
    }
    return found;
}

Id Level::find_sibling_first(const std::string& reference, Id actor, std::optional<Id> self) const {
    const std::vector<Id> siblings = find(parts[actor].name + "." + reference, self);
    return siblings.empty() ? find(reference, self).at(0) : siblings[0];
}

std::vector<Id> Level::find_prerequisites(Id function, const std::string& reference,
                                          std::optional<Id> self) const {
    std::vector<Id> found = find(reference, self);
    std::erase_if(found, [&](Id id) {
        return !is_tick_function(id) ||
               (id == function && reference.find('*') != std::string::npos);
    });
    return found;
}

// T2.
void Level::add_prerequisite(Id function, Id prerequisite) {
    std::vector<Id>& list = parts[function].prerequisites;
    if (parts[function].can_ever_tick && parts[prerequisite].can_ever_tick &&
        std::ranges::count(list, prerequisite) == 0) {
        list.push_back(prerequisite);
    }
}

void Level::remove_prerequisite(Id function, Id prerequisite) {
    std::vector<Id>& list = parts[function].prerequisites;
    if (const auto found = std::ranges::find(list, prerequisite); found != list.end()) {
        *found = list.back();
        list.pop_back();
    }
}

// C4. With no parent, it detaches.
void Level::attach(Id component, std::optional<Id> parent) {
    const std::optional<Id> before = std::exchange(parts[component].parent, parent);
    if (before == parent) {
        return;
    }
    if (before) {
        remove_prerequisite(component, *before);
    }
    if (parent) {
        add_prerequisite(component, *parent);
    }
}

// T10 and C4. With no controller, it unpossesses.
void Level::possess(Id pawn, std::optional<Id> controller) {
    const std::optional<Id> movement = parts[pawn].pawn_movement;
    if (const std::optional<Id> before = std::exchange(parts[pawn].controller, controller)) {
        if (movement) {
            remove_prerequisite(*movement, *before);
        }
        remove_prerequisite(pawn, *before);
    }
    if (!controller) {
        return;
    }
    if (movement) {
        add_prerequisite(*movement, *controller);
    }
    if (!movement || std::ranges::count(parts[pawn].prerequisites, *movement) == 0) {
        add_prerequisite(pawn, *controller);
    }
}

// C9. With no base, it leaves.
void Level::set_base(Id actor, std::optional<Id> base) {
    const std::optional<Id> movement = parts[actor].pawn_movement;
    if (!movement || parts[*movement].kind != "character_movement" || parts[actor].base == base) {
        return;
    }
    if (const std::optional<Id> before = std::exchange(parts[actor].base, base)) {
        remove_prerequisite(*movement, *before);
        remove_prerequisite(*movement, parts[*before].actor.value());
        for (const Id component : find("self.*", parts[*before].actor)) {
            remove_prerequisite(*movement, component);
        }
    }
    if (!base) {
        return;
    }
    add_prerequisite(*movement, *base);
    add_prerequisite(*movement, parts[*base].actor.value());
    for (const Id component : find("self.*", parts[*base].actor)) {
        if (std::max(parts[component].group, parts[component].end_group) <=
            parts[*movement].group) {
            add_prerequisite(*movement, component);
        }
    }
}

}  // namespace plain
