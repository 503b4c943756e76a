#include "sim/load/keys/words.hpp"

#include <algorithm>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"

namespace ticksim {

std::optional<std::size_t> find_word(std::span<const std::string_view> words,
                                     std::string_view typed, std::span<const WordAlias> aliases) {
    auto found = std::ranges::find(words, typed);
    if (found == words.end()) {
        std::string folded = fold_word(typed);
        for (const std::string_view prefix : {"etickinggroup::", "tg"}) {
            folded.erase(0, folded.starts_with(prefix) ? prefix.size() : 0);
        }
        found = std::ranges::find(words, folded, fold_word);
        for (const WordAlias& alias : aliases) {
            if (found == words.end() && fold_word(alias.alias) == folded) {
                found = std::ranges::find(words, alias.word);
            }
        }
    }
    return found == words.end() ? std::nullopt : std::optional<std::size_t>(found - words.begin());
}

std::optional<bool> find_boolean(std::string_view typed) {
    const std::string word = ascii_lower(trimmed(typed));
    if (word == "true" || word == "yes" || word == "on" || word == "1") {
        return true;
    }
    if (word == "false" || word == "no" || word == "off" || word == "0") {
        return false;
    }
    return std::nullopt;
}

}  // namespace ticksim
