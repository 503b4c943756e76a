#pragma once

#include <functional>

#include "sim/model/frame.hpp"
#include "sim/trace/findings.hpp"

namespace ticksim {

// Says whether the old frame's order is one that the new frame could have had by luck.
using LuckTest = std::function<bool(const Frame& old_frame)>;

// Compares the ticks of one frame. Returns whether their order changed, accepted as luck or not.
bool diff_ticks(const Frame& before, const Frame& after, const Names& names,
                const LuckTest& is_luck, Findings& findings);

}  // namespace ticksim
