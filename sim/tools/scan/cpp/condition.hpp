#pragma once

#include <algorithm>
#include <functional>

#include "sim/tools/scan/cpp/token.hpp"

namespace ticksim::scan {

// What the source alone tells of a condition.
enum class Truth : std::uint8_t { No, Maybe, Yes };

constexpr Truth both(Truth a, Truth b) { return std::min(a, b); }
constexpr Truth either(Truth a, Truth b) { return std::max(a, b); }
constexpr Truth opposite(Truth truth) { return static_cast<Truth>(2 - static_cast<int>(truth)); }

// Works out the ! && || and parentheses of an `if` or an `#if`. `test` judges what is between
// them: for "!(A || B > 1)" it is asked about "A" and "B > 1". IsValid(A) and ensure(A) count as A.
Truth evaluate_condition(Tokens condition, const std::function<Truth(Tokens)>& test);

}  // namespace ticksim::scan
