// What a Blueprint's package says of ticks. No graph is read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/game/packages/package.hpp"

namespace ticksim::scan {

struct BlueprintComponent {
    enum class Origin : std::uint8_t { Inherited, Added, Timeline };

    Origin origin{};
    std::string name;  // The object's, which for one that a Blueprint adds is its variable's.
    ClassPath type;
    SettingValues settings;
    std::string parent;  // By its object's name. Empty if it is not given.
    bool simulates_physics = false;
};

struct Blueprint {
    std::string file;     // With forward slashes.
    std::string problem;  // Why the package cannot be read. Then nothing else is filled in.

    std::string name;
    std::string folder = "/Game";  // As the engine calls it. It goes by where the file is.
    ClassPath parent;
    bool has_construction_script = false;  // Only an actor's Blueprint has.
    bool has_tick_event = false;
    SettingValues settings;
    std::vector<BlueprintComponent> components;  // An added one comes after its parent.
    std::vector<std::string> unresolved;

    std::string path() const { return folder + "/" + name; }
};

// Nothing if the package holds anything else.
std::optional<Blueprint> read_blueprint(std::istream& bytes, const std::string& file);

// The names by which a file of classes may know the Blueprint at this path, the longest first:
// Game/Props/BP_Door, Props/BP_Door and BP_Door.
std::vector<std::string> names_for_blueprint(std::string_view path);

}  // namespace ticksim::scan
