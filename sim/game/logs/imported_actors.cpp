#include "sim/game/logs/imported_actors.hpp"

#include <map>

#include "sim/base/text.hpp"
#include "sim/game/logs/engine_name.hpp"

namespace ticksim::enginelog {
namespace {

// Numbers the repeats among the names of one list: A, A~2, A~3.
class RepeatNumbers {
public:
    void make_distinct(std::string& name) {
        if (const std::size_t uses = ++uses_[ascii_lower(name)]; uses > 1) {
            name += kRepeatMark + std::to_string(uses);
        }
    }

private:
    std::map<std::string, std::size_t> uses_;
};

// Puts each entry under the actor or component that owns it.
class EntryGrouper {
public:
    explicit EntryGrouper(ImportedActors& imported) : imported_(imported) {}

    void add(const DumpEntry& entry) {
        const EngineName name = parse_engine_name(entry.name);
        const EntryId id = imported_.entries.add({.is_renamed = name.is_changed});
        ImportedObject& object = owner_of(name);
        object.type = name.type;
        if (name.extra.empty()) {
            object.main_tick = id;
        } else {
            object.extras.push_back({name.extra, id});
        }
    }

private:
    // An object has one main tick, so a second one of the same name makes a second object.
    ImportedObject& owner_of(const EngineName& name) {
        std::vector<ImportedActor>& actors = imported_.actors;
        const bool is_main = name.extra.empty();
        const bool of_actor = name.component.empty();
        auto [actor, is_new] = actor_at_.try_emplace(name.actor_path);
        if (is_new || (is_main && of_actor && actors[actor->second].self.main_tick)) {
            actor->second = actors.size();
            actors.push_back({.self = {.name = name.actor}, .map = name.map});
        }
        if (of_actor) {
            return actors[actor->second].self;
        }
        std::vector<ImportedObject>& components = actors[actor->second].components;
        auto [component, is_first] =
            component_at_.try_emplace({actor->second, name.component_path});
        if (is_first || (is_main && components[component->second].main_tick)) {
            component->second = components.size();
            components.push_back({.name = name.component});
        }
        return components[component->second];
    }

    ImportedActors& imported_;
    std::map<std::string_view, std::size_t> actor_at_;
    std::map<std::pair<std::size_t, std::string_view>, std::size_t> component_at_;
};

// Actors of one name in different maps all get their map, as in Door@Town and Door@Cellar, so that
// no name depends on which came first in the dump.
void add_maps_to_clashing(std::vector<ImportedActor>& actors) {
    std::map<std::string, std::set<std::string>> maps_of;
    for (const ImportedActor& actor : actors) {
        maps_of[ascii_lower(actor.self.name)].insert(ascii_lower(actor.map));
    }
    for (ImportedActor& actor : actors) {
        if (maps_of[ascii_lower(actor.self.name)].size() > 1 && !actor.map.empty()) {
            actor.self.name += kMapMark + actor.map;
        }
    }
}

void name_ticks(ImportedObject& object, const std::string& reference, ImportedActors& imported) {
    const auto give = [&](EntryId id, std::string name) {
        ImportedTickName& entry = imported.entries[id];
        entry.is_renamed =
            entry.is_renamed || name.find(kMapMark) != npos || name.find(kRepeatMark) != npos;
        entry.reference = std::move(name);
    };
    if (object.main_tick) {
        give(*object.main_tick, reference);
    }
    RepeatNumbers extras;
    for (ImportedExtraTick& extra : object.extras) {
        extras.make_distinct(extra.name);
        give(extra.entry, join_name(reference, {}, extra.name));
    }
}

}  // namespace

ImportedActors group_into_actors(const Dump& dump) {
    ImportedActors imported;
    EntryGrouper grouper(imported);
    for (const DumpEntry& entry : dump.entries) {
        grouper.add(entry);
    }
    add_maps_to_clashing(imported.actors);
    RepeatNumbers actors;
    for (ImportedActor& actor : imported.actors) {
        actors.make_distinct(actor.self.name);
        name_ticks(actor.self, actor.self.name, imported);
        RepeatNumbers components;
        for (ImportedObject& component : actor.components) {
            components.make_distinct(component.name);
            name_ticks(component, join_name(actor.self.name, component.name, {}), imported);
        }
    }
    return imported;
}

}  // namespace ticksim::enginelog
