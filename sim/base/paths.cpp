#include "sim/base/paths.hpp"

#include <algorithm>
#include <vector>

#include "sim/base/text.hpp"

namespace ticksim {

std::string path_beside(std::string_view from, std::string_view path) {
    std::string slashed(path);
    std::ranges::replace(slashed, '\\', '/');
    const bool is_absolute = slashed.starts_with('/') || slashed.find(":/") == 1;
    const std::size_t folder_end = is_absolute ? npos : from.find_last_of("/\\");
    return folder_end == npos ? slashed : fmt::format("{}/{}", from.substr(0, folder_end), slashed);
}

std::string simplified_path(std::string_view path) {
    const std::string slashed = path_beside({}, path);
    std::vector<std::string_view> parts;
    for (const std::string_view part : split(slashed, '/')) {
        if (part == ".." && !parts.empty() && parts.back() != "..") {
            parts.pop_back();
        } else if (part != "." && !part.empty()) {
            parts.push_back(part);
        }
    }
    std::string simple = slashed.substr(0, slashed.find_first_not_of('/'));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        simple += fmt::format("{}{}", i == 0 ? "" : "/", parts[i]);
    }
    return simple.empty() ? "." : simple;
}

}  // namespace ticksim
