#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ticksim {

// One character of UTF-8 text. A byte that starts no valid character counts as one, not `valid`.
struct Character {
    char32_t code = 0;
    std::size_t bytes = 1;
    bool valid = true;
};

// `text` must not be empty.
Character first_character(std::string_view text);
void append_utf8(std::string& text, char32_t code);
bool is_utf8(std::string_view text);
std::size_t count_characters(std::string_view text);

// Columns on a terminal, where an emoji or a Chinese character takes two and a Thai vowel mark
// none.
std::size_t display_width(std::string_view text);

// In lower case, in any script: what two file names share if Windows takes them for the same.
std::string fold_case(std::string_view text);

// Spells out control characters and stray bytes, so that users' text cannot drive a terminal.
std::string printable(std::string_view text);

}  // namespace ticksim
