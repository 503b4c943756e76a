#pragma once

#include <string>
#include <string_view>

namespace ticksim {

// A key or a word without its letter case and its separators, so that all its spellings are equal.
std::string fold_word(std::string_view word);

// Suggests what a mistyped word was meant to be. Give it each candidate through consider(), and for
// "intervl" hint_or() says "did you mean 'interval'?".
class SpellingSuggester {
public:
    explicit SpellingSuggester(std::string_view typed);

    // `spelling` is what is compared, and `candidate` what is suggested.
    void consider(std::string_view candidate, std::string_view spelling);
    void consider(std::string_view candidate) { consider(candidate, candidate); }

    // "did you mean 'x'?", or `otherwise` if nothing is near.
    std::string hint_or(std::string otherwise) const;

private:
    std::u32string typed_;
    std::string best_;
    std::size_t distance_to_beat_;
};

}  // namespace ticksim
