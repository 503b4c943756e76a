#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/game/logs/dump.hpp"
#include "sim/model/ids.hpp"

// A dump's flat list, sorted into actors and components that have distinct names.
namespace ticksim::enginelog {

// An index into Dump::entries.
enum class EntryId : std::uint32_t {};

struct ImportedExtraTick {
    std::string name;
    EntryId entry{};
};

// An actor or a component.
struct ImportedObject {
    std::string name;
    std::string type;  // The engine's class, if the dump gives it.
    std::optional<EntryId> main_tick;
    std::vector<ImportedExtraTick> extras;
};

struct ImportedActor {
    ImportedObject self;
    std::string map;  // Empty for the actor that holds the free-text functions.
    std::vector<ImportedObject> components;
};

struct ImportedTickName {
    std::string reference;    // Such as Hero_0.Move.
    bool is_renamed = false;  // It is not spelt as in the engine, so a comment must give that name.
};

struct ImportedActors {
    std::vector<ImportedActor> actors;  // In the order in which the dump first names them.
    IdVector<EntryId, ImportedTickName> entries;
};

ImportedActors group_into_actors(const Dump& dump);

}  // namespace ticksim::enginelog
