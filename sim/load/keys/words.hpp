#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace ticksim {

// The place in `words` of the one that was typed: in any letter case, with any separators, or
// under the engine's name for it.
std::optional<std::size_t> find_word(std::span<const std::string_view> words,
                                     std::string_view typed);

std::optional<bool> find_boolean(std::string_view typed);

}  // namespace ticksim
