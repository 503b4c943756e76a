#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The tokens of C++ source, and the few ways in which the readers take a run of them apart.
namespace ticksim::scan {

enum class TokenKind : std::uint8_t { Word, Number, String, Symbol };

struct Token {
    std::string_view text;  // Points into the source. A string keeps its quotes.
    std::uint32_t line = 0;
    std::uint32_t to_closer = 0;    // Of ( [ and {: how many tokens later it is closed, or 0.
    std::uint32_t branch_line = 0;  // Of the nearest #if around it that cannot be decided, or 0.
    TokenKind kind = TokenKind::Symbol;

    bool is_word() const { return kind == TokenKind::Word; }
};

using Tokens = std::span<const Token>;

// These three are safe at any index. Past the end, the text is empty.
inline std::string_view text_at(Tokens tokens, std::size_t at) {
    return at < tokens.size() ? tokens[at].text : std::string_view{};
}
inline bool is_word_at(Tokens tokens, std::size_t at) {
    return at < tokens.size() && tokens[at].is_word();
}
// The index after this token, or after its closing bracket if it opens one.
inline std::size_t after(Tokens tokens, std::size_t at) {
    const std::size_t next = at < tokens.size() ? at + tokens[at].to_closer + 1 : at;
    return next < tokens.size() ? next : tokens.size();
}

// What stands between the bracket at `at` and its closing one.
Tokens inside(Tokens tokens, std::size_t at);

// The index after the <...> that starts at `at`, or `at` if none does.
std::size_t after_template_arguments(Tokens tokens, std::size_t at);

// The index of the first `text` from `from` on that is outside all brackets, or the size.
std::size_t find_outside_brackets(Tokens tokens, std::string_view text, std::size_t from = 0);

// The parts between the separators that are outside all brackets.
std::vector<Tokens> split_outside_brackets(Tokens tokens, std::string_view separator);

bool contains(Tokens tokens, std::string_view text);

// The last word, as "Name" in "Outer::Name". Empty if there is none.
std::string_view last_word(Tokens tokens);

// The text of the first string literal, without its quotes. Empty if there is none.
std::string_view first_string(Tokens tokens);

// Whether it is spelt in capitals, as UPROPERTY and GAME_API are.
bool looks_like_macro(std::string_view word);

// The code around the token at `at`, from the start of its line to the end of its statement, on
// one line and cut short if it is long.
std::string excerpt(Tokens tokens, std::size_t at);

}  // namespace ticksim::scan
