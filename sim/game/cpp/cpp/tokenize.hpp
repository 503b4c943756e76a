#pragma once

#include <string_view>
#include <vector>

#include "sim/game/cpp/cpp/token.hpp"

namespace ticksim::scan {

// A file's tokens, sorted by whether the game is built with them. Brackets are paired in each list.
struct TokenizedFile {
    std::vector<Token> game;
    std::vector<Token> editor_only;
    std::vector<Token> unreadable;  // The bodies of macros, and Preprocessor::Code::Unreadable.
    std::uint32_t unclosed_brace_line = 0;  // Of the first { in the game's code that is not closed.
};

TokenizedFile tokenize(std::string_view text);

}  // namespace ticksim::scan
