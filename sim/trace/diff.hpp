#pragma once

#include <string>
#include <vector>

#include "sim/base/bytes.hpp"
#include "sim/trace/diff_ticks.hpp"
#include "sim/trace/recorded.hpp"

namespace ticksim {

struct TraceDiff {
    std::vector<std::string> lines;  // None if the two traces tell of the same run.
    bool detail_differs = false;
};

// Reads two traces in step, a frame of each at a time. Throws TraceError.
TraceDiff diff_traces(ByteSource& before, ByteSource& after, NameTable names = {},
                      const LuckTest& is_luck = {});

}  // namespace ticksim
