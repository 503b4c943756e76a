#pragma once

#include "sim/game/cpp/cpp/condition.hpp"

namespace ticksim::scan {

// Takes the statements of a function in order. `runs` says whether each one surely runs.
class StatementVisitor {
public:
    virtual ~StatementVisitor() = default;

    // An expression or a declaration, without its semicolon.
    virtual void on_statement(Tokens statement, ConditionValue runs) = 0;

    // The condition of an `if`. The answer decides whether its branches run.
    virtual ConditionValue on_condition(Tokens condition, ConditionValue runs) = 0;

    // Every block, branch and loop is a scope for local variables.
    virtual void on_scope_start() = 0;
    virtual void on_scope_end() = 0;
};

// Follows the blocks, branches, loops and returns of `body`. What is in a loop or a switch may or
// may not run, and so may what follows "if (Unknown) return;" or stands under an undecided #if that
// starts after `first_line`.
void walk_statements(Tokens body, std::uint32_t first_line, ConditionValue runs,
                     StatementVisitor& visitor);

}  // namespace ticksim::scan
