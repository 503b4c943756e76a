#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace ticksim {

// Another name for a word, such as the engine's: {"SetTickGroup", "set_group"}.
struct WordAlias {
    std::string_view alias;
    std::string_view word;
};

// The index in `words` of the one that was typed: in any letter case, with any separators, or
// under one of its aliases.
std::optional<std::size_t> find_word(std::span<const std::string_view> words,
                                     std::string_view typed,
                                     std::span<const WordAlias> aliases = {});

std::optional<bool> find_boolean(std::string_view typed);

}  // namespace ticksim
