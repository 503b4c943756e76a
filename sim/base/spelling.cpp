#include "sim/base/spelling.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim {
namespace {

// Longer words are compared by their start, which bounds the work.
constexpr std::size_t kMostCharacters = 64;

std::u32string characters_of(std::string_view word) {
    const std::string folded = fold_word(word.substr(0, 4 * kMostCharacters));
    std::u32string characters;
    for (std::string_view rest = folded; !rest.empty() && characters.size() < kMostCharacters;) {
        const Character character = first_character(rest);
        characters += character.code;
        rest.remove_prefix(character.bytes);
    }
    return characters;
}

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(const std::u32string& a, const std::u32string& b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0U);
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min(
                {above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

// "unpause" is near "pause" and "stop_delay" near "start_delay", but each means the opposite.
bool are_opposites(const std::u32string& a, const std::u32string& b) {
    using Pair = std::pair<std::u32string_view, std::u32string_view>;
    constexpr auto kStarts = std::to_array<Pair>({{U"un", U""},
                                                  {U"de", U""},
                                                  {U"dis", U""},
                                                  {U"non", U""},
                                                  {U"stop", U"start"},
                                                  {U"dis", U"en"},
                                                  {U"remove", U"add"},
                                                  {U"min", U"max"}});
    const auto differ_by = [](std::u32string_view x, std::u32string_view y, const Pair& starts) {
        return x.starts_with(starts.first) && y.starts_with(starts.second) &&
               x.substr(starts.first.size()) == y.substr(starts.second.size());
    };
    return std::ranges::any_of(kStarts, [&](const Pair& starts) {
        return differ_by(a, b, starts) || differ_by(b, a, starts);
    });
}

}  // namespace

std::string fold_word(std::string_view word) {
    std::string folded = ascii_lower(word);
    std::erase_if(folded, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return folded;
}

SpellingSuggester::SpellingSuggester(std::string_view typed)
    : typed_(characters_of(typed)),
      distance_to_beat_(std::clamp<std::size_t>(typed_.size() / 3, typed_.size() > 1 ? 1 : 0, 4) +
                        1) {}

void SpellingSuggester::consider(std::string_view candidate, std::string_view spelling) {
    const std::u32string other = characters_of(spelling);
    const auto [shorter, longer] = std::minmax({typed_.size(), other.size()});
    if (longer - shorter >= distance_to_beat_) {
        return;
    }
    if (const std::size_t distance = edit_distance(typed_, other);
        distance < distance_to_beat_ && !are_opposites(typed_, other)) {
        distance_to_beat_ = distance;
        best_ = candidate;
    }
}

std::string SpellingSuggester::hint_or(std::string otherwise) const {
    if (best_.empty()) {
        return otherwise;
    }
    return fmt::format("did you mean {}?", in_quotes(best_));
}

}  // namespace ticksim
