// Where an Unreal project keeps its C++, its packages and a level's actors.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "cli/system/files.hpp"

namespace ticksim::cli {

// Whether its name ends in this extension, such as ".umap", in any letter case.
bool has_extension(const fs::path& path, std::string_view extension);

// Finds each header, source and .uasset once, however many paths and links lead to it.
class GameFileSearch {
public:
    void add(const fs::path& path);

    std::vector<fs::path> files;

private:
    void add_file(const fs::path& path, const fs::path& real);
    void list_folder(const fs::path& folder, std::vector<fs::path>& folders);

    std::set<fs::path::string_type> seen_;
};

// What the engine calls the folder of a package: /Game/Props, or /MyPlugin/Props.
std::string engine_folder_of(const fs::path& package);

// The packages of a World Partition level's actors, sorted.
std::vector<fs::path> external_actors_of(const fs::path& level);

}  // namespace ticksim::cli
