#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/base/diagnostics.hpp"

namespace ticksim {

struct TextFault {
    Diagnostic error;
    bool may_be_meant = false;  // An odd character in the middle of a name, say.
};

// Finds what editors, chat tools and merges do to a file: tabs, odd spaces, full-width
// punctuation, unclosed quotes, conflict markers and fences. These are heuristics, so they are
// asked only about a file that has failed, where they name a cause that the parser cannot.
std::vector<TextFault> find_text_faults(SourceFile file);

// The parser's complaint in the user's words.
Diagnostic reword_syntax_error(Diagnostic error, const SourceText& source);

// Where the quote that opens at `opening` closes, or npos.
std::size_t closing_quote(std::string_view line, std::size_t opening);

// The name of the space that `text` starts with, if YAML does not take it for one.
std::string_view odd_space_at(std::string_view text);

}  // namespace ticksim
