#pragma once

#include <vector>

#include "sim/game/cpp/cpp/token.hpp"

namespace ticksim::scan {

// A variable, a member or a call.
struct PathStep {
    std::string_view name;  // Without any "Scope::" before it.
    bool is_call = false;
    Tokens template_arguments;
    Tokens arguments;
};

// An expression that leads from one object to the next, without what does not change which object
// it is: casts, parentheses, * and &, this-> and .Get(). So
// "Cast<ACharacter>(this->GetOwner())->GetMesh()" has the two steps GetOwner() and GetMesh().
using MemberPath = std::vector<PathStep>;

// Empty if the expression is anything else.
MemberPath parse_member_path(Tokens expression);

// Reads the step whose name is at `at`, and moves `at` past it.
PathStep read_path_step(Tokens tokens, std::size_t& at);

}  // namespace ticksim::scan
