#include "cli/commands/scenario_search.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "cli/commands/suite_settings.hpp"
#include "cli/system/platform.hpp"
#include "cli/system/problem.hpp"
#include "sim/base/text.hpp"

namespace ticksim::cli {
namespace {

std::string extension_of(const fs::path& path) { return ascii_lower(shown(path.extension())); }

}  // namespace

std::vector<fs::path> files_under(const fs::path& root) {
    std::map<std::string, fs::path> files;
    std::set<fs::path> linked{real_path(root)};
    fs::recursive_directory_iterator walk(root, fs::directory_options::follow_directory_symlink);
    for (const fs::directory_entry& entry : walk) {
        const bool is_hidden = shown(entry.path().filename()).starts_with('.');
        if (std::error_code broken; !entry.is_directory(broken)) {
            if (!is_hidden) {
                const fs::path relative = entry.path().lexically_relative(root);
                files.emplace(shown(relative), relative);
            }
        } else if (is_hidden || (entry.is_symlink() && !linked.insert(real_path(entry)).second)) {
            walk.disable_recursion_pending();
        }
    }
    std::vector<fs::path> sorted;
    sorted.reserve(files.size());
    for (const auto& [name, path] : files) {
        sorted.push_back(path);
    }
    return sorted;
}

bool is_trace(const fs::path& path) {
    return extension_of(path) == ".json" && holds_output(path, OutputKind::Trace);
}

bool is_scenario(const fs::path& path) {
    const std::string extension = extension_of(path);
    return std::ranges::find(kScenarioExtensions, extension) != kScenarioExtensions.end() &&
           !shown(path).ends_with("schema.json") && !is_trace(path) && !is_settings_file(path);
}

std::vector<fs::path> scenarios_in(const std::string& typed) {
    const fs::path path = path_from(typed);
    if (typed != "-" && !is_present(path)) {
        throw Problem(typed, "there is no such file or folder");
    }
    if (typed == "-" || !fs::is_directory(path)) {
        return {path};
    }
    std::vector<fs::path> files;
    for (const fs::path& file : files_under(path)) {
        // Reading a pipe that happens to lie in the folder would never end.
        if (std::error_code broken;
            !fs::is_other(path / file, broken) && is_scenario(path / file)) {
            files.push_back(path / file);
        }
    }
    if (files.empty()) {
        throw Problem(typed, "there is no scenario in this folder");
    }
    return files;
}

}  // namespace ticksim::cli
