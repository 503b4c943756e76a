#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/model/ids.hpp"
#include "sim/tools/import/dump.hpp"

// A dump's flat list, sorted into actors and components that have distinct names.
namespace ticksim::enginelog {

// A place in Dump::entries.
enum class EntryId : std::uint32_t {};

struct ExtraOutline {
    std::string name;
    EntryId entry{};
};

// An actor or a component.
struct ObjectOutline {
    std::string name;
    std::string type;  // The engine's class, if the dump gives it.
    std::optional<EntryId> main_tick;
    std::vector<ExtraOutline> extras;
};

struct ActorOutline {
    ObjectOutline self;
    std::string map;  // Empty for the actor that holds the free-text functions.
    std::vector<ObjectOutline> components;
};

struct EntryOutline {
    std::string reference;
    bool is_renamed = false;
};

struct ImportedActors {
    std::vector<ActorOutline> actors;  // As they first appear.
    IdVector<EntryId, EntryOutline> entries;
};

ImportedActors outline_of(const Dump& dump);

}  // namespace ticksim::enginelog
