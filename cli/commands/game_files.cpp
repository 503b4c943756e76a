#include "cli/commands/game_files.hpp"

#include <algorithm>
#include <map>

#include "cli/system/platform.hpp"
#include "cli/system/problem.hpp"
#include "sim/base/text.hpp"
#include "sim/game/cpp/scan.hpp"

namespace ticksim::cli {
namespace {

// The editor's autosaves and cooked copies would be taken for second Blueprints, and a level's
// actors hold none.
bool holds_no_blueprints(const fs::path& folder) {
    const std::string name = ascii_lower(shown(folder.filename()));
    return name == "__externalactors__" || name == "__externalobjects__" ||
           ((name == "saved" || name == "deriveddatacache") &&
            fs::exists(folder.parent_path() / "Content"));
}

// The nearest one above a package, or else the one that holds the package's folder.
fs::path content_folder_of(const fs::path& package) {
    for (fs::path folder = package.parent_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
        if (ascii_lower(shown(folder.filename())) == "content") {
            return folder;
        }
    }
    return package.parent_path().parent_path();
}

}  // namespace

bool has_extension(const fs::path& path, std::string_view extension) {
    return ascii_lower(shown(path.extension())) == extension;
}

void GameFileSearch::add(const fs::path& path) {
    if (std::error_code error; !fs::exists(path, error)) {
        throw Problem(shown(path), error ? error.message() : "no such file or folder");
    }
    if (has_extension(path, ".umap")) {
        throw Problem(shown(path), "this is a level, which has actors and no classes",
                      "'ticksim import' reads it");
    }
    if (!fs::is_directory(path)) {
        add_file(path, real_path(path));
        return;
    }
    for (std::vector<fs::path> folders{path}; !folders.empty();) {
        const fs::path folder = std::move(folders.back());
        folders.pop_back();
        list_folder(folder, folders);
    }
}

void GameFileSearch::add_file(const fs::path& path, const fs::path& real) {
    if (seen_.insert(real.native()).second) {
        files.push_back(normalised(path));
    }
}

void GameFileSearch::list_folder(const fs::path& folder, std::vector<fs::path>& folders) {
    const fs::path real_folder = real_path(folder);
    if (!seen_.insert(real_folder.native()).second) {
        return;
    }
    // Sorted, so that of two links to one file the same is taken everywhere.
    std::map<std::string, fs::directory_entry> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        entries.emplace(shown(entry.path().filename()), entry);
    }
    for (const auto& [name, entry] : entries) {
        const bool is_package = ascii_lower(name).ends_with(".uasset") && !name.starts_with('.');
        if (std::error_code broken; entry.is_directory(broken)) {
            if (scan::is_source_folder_name(name) && !holds_no_blueprints(entry)) {
                folders.push_back(entry);
            }
        } else if ((is_package || scan::is_source_file_name(name)) &&
                   entry.is_regular_file(broken)) {
            add_file(entry,
                     entry.is_symlink() ? real_path(entry) : real_folder / entry.path().filename());
        }
    }
}

std::string engine_folder_of(const fs::path& package) {
    const fs::path file = absolute_path(package);
    const fs::path content = content_folder_of(file);
    std::string folder = "/Game";
    std::error_code unreadable;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(content.parent_path(), unreadable)) {
        folder = has_extension(entry, ".uplugin") ? "/" + shown(entry.path().stem()) : folder;
    }
    const std::string below = shown(file.parent_path().lexically_relative(content));
    return below == "." ? folder : folder + "/" + below;
}

std::vector<fs::path> external_actors_of(const fs::path& level) {
    const fs::path file = absolute_path(level);
    const fs::path content = content_folder_of(file);
    const fs::path folder =
        content / "__ExternalActors__" / file.lexically_relative(content).replace_extension();
    GameFileSearch search;
    if (fs::is_directory(folder)) {
        search.add(folder);
    }
    std::erase_if(search.files, [](const fs::path& one) { return !has_extension(one, ".uasset"); });
    std::ranges::sort(search.files, {}, shown);
    return search.files;
}

}  // namespace ticksim::cli
