#include "sim/base/paths.hpp"

#include <array>

namespace ticksim {

fs::path path_from(std::string_view text) { return {std::u8string(text.begin(), text.end())}; }

std::string shown(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    const bool lost_a_slash = is_network_path(path) && !text.starts_with(u8"//");
    return (lost_a_slash ? "/" : "") + std::string(text.begin(), text.end());
}

bool is_network_path(const fs::path& path) {
    constexpr std::array<fs::path::value_type, 3> kSlashes{'/', '\\', 0};
    return fs::path::preferred_separator != '/' &&
           path.native().find_first_not_of(kSlashes.data()) == 2;
}

fs::path normalised(const fs::path& path) {
    fs::path plain = path.lexically_normal();
    if (is_network_path(path) && !is_network_path(plain)) {
        return fs::path::preferred_separator + plain.native();
    }
    return plain;
}

}  // namespace ticksim
