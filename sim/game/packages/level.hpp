// Turns a level into a scenario:
//
//   read_level()     the .umap, and then each package of its World Partition actors
//   import_level()   those actors, with their classes from the included files
#pragma once

#include <string>
#include <vector>

#include "sim/game/packages/package.hpp"
#include "sim/load/load.hpp"

namespace ticksim::scan {

// Names are those of the objects, which are not what the editor shows.
struct PlacedComponent {
    std::string name;
    ClassPath type;
    SettingValues settings;
    bool is_added = false;  // To this actor alone: by hand, or by its construction script.
    std::string parent_actor;
    std::string parent;
};

struct PlacedActor {
    std::string name;
    std::string label;
    ClassPath type;
    SettingValues settings;
    std::string root;
    std::vector<PlacedComponent> components;
};

struct Level {
    std::string name;
    std::vector<PlacedActor> actors;
    std::size_t sublevels = 0;
};

// Adds what this package places in the level. The first package is the level's own, and names it.
// Throws a PackageError.
void read_level(std::istream& bytes, Level& level);

struct ImportedLevel {
    std::string scenario;
    std::string summary;
    LoadResult loaded;  // If it is not valid, its errors say what is wrong with the included files.
};

// `includes` are paths from the folder of `options.path`, where the scenario is to be.
ImportedLevel import_level(const Level& level, const std::vector<std::string>& includes,
                           const LoadOptions& options);

}  // namespace ticksim::scan
