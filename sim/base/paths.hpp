#pragma once

#include <string>
#include <string_view>

// File paths as UTF-8 text, with `/` or `\` between their parts. Nothing here looks at a disk.
namespace ticksim {

// `path` as the file `from` means it: ("levels/a.yaml", "..\\b.yaml") gives "levels/../b.yaml".
std::string path_beside(std::string_view from, std::string_view path);

// Without `.`, and without each `..` that follows a folder: "levels/../b.yaml" gives "b.yaml".
std::string simplified_path(std::string_view path);

}  // namespace ticksim
