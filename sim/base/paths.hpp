// Paths as text, and their plain spellings.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace ticksim {

namespace fs = std::filesystem;

// Text is UTF-8 throughout, and paths are shown with forward slashes on every system.
fs::path path_from(std::string_view text);
std::string shown(const fs::path& path);

// Whether it starts with two slashes on Windows, as \\server\share does. MinGW's library takes
// those for one, so use the functions here in place of its own.
bool is_network_path(const fs::path& path);

// Without . and .., by its spelling alone.
fs::path normalised(const fs::path& path);

}  // namespace ticksim
