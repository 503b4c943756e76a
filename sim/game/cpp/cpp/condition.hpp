#pragma once

#include <algorithm>
#include <functional>

#include "sim/game/cpp/cpp/token.hpp"

namespace ticksim::scan {

// What the source alone tells of a condition.
enum class ConditionValue : std::uint8_t { No, Maybe, Yes };

constexpr ConditionValue both(ConditionValue a, ConditionValue b) { return std::min(a, b); }
constexpr ConditionValue either(ConditionValue a, ConditionValue b) { return std::max(a, b); }
constexpr ConditionValue opposite(ConditionValue truth) {
    return static_cast<ConditionValue>(2 - static_cast<int>(truth));
}

// Works out the ! && || and parentheses of an `if` or an `#if`. `test` judges what is between
// them: for "!(A || B > 1)" it is asked about "A" and "B > 1". IsValid(A) and ensure(A) count as A.
ConditionValue evaluate_condition(Tokens condition,
                                  const std::function<ConditionValue(Tokens)>& test);

}  // namespace ticksim::scan
