#pragma once

#include "sim/model/frame.hpp"
#include "sim/trace/diff/differences.hpp"
#include "sim/trace/diff/luck_judge.hpp"

namespace ticksim {

Pairing pair_ticks(const Frame& before, const Frame& after);

// Compares the ticks of one frame. With `luck`, it passes over an order that luck allows.
// Returns whether their order changed, passed over or not.
bool diff_ticks(const Frame& before, const Frame& after, const Names& names, const LuckJudge* luck,
                DifferenceLog& differences);

}  // namespace ticksim
