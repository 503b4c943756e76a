#pragma once

#include <vector>

#include "sim/game/cpp/cpp/condition.hpp"

namespace ticksim::scan {

// Follows #if, #elif, #else and #endif through one file. It knows only numbers and the editor's
// macros, such as WITH_EDITOR, and expands nothing. Of an #if that it cannot decide, all branches
// are read, and the readers are told that the code is in doubt.
class Preprocessor {
public:
    enum class Code : std::uint8_t {
        Game,        // The game has it, or may have.
        EditorOnly,  // Only an editor build has it.
        Unreadable,  // The game may have it, but it would unbalance the brackets of another branch.
        Never,       // #if 0.
    };

    // `directive` follows the #. `open_brackets` is how many are open in the game's code so far.
    void follow(Tokens directive, std::size_t open_brackets);

    Code code() const { return code_; }

    // As Token::branch_line.
    std::uint32_t branch_line() const { return open_.empty() ? 0 : open_.back().branch_line; }

private:
    // Each condition is judged twice, which tells editor-only code from code that is never built.
    struct ByBuild {
        ConditionValue game = ConditionValue::Yes;
        ConditionValue editor = ConditionValue::Yes;
    };

    struct OpenIf {
        ByBuild is_built;
        ByBuild earlier_branch_taken{ConditionValue::No, ConditionValue::No};
        std::size_t open_brackets = 0;
        std::uint32_t branch_line = 0;
        bool is_unreadable = false;
    };

    void enter_branch(Tokens directive, std::size_t open_brackets);

    std::vector<OpenIf> open_;
    Code code_ = Code::Game;
};

}  // namespace ticksim::scan
