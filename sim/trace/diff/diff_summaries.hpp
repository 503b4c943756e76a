#pragma once

#include "sim/trace/diff/differences.hpp"
#include "sim/trace/summary/summary.hpp"

namespace ticksim {

// Logs one difference for each entry that changed. Both summaries have their ids in `names`.
void diff_summaries(Summary before, const Summary& after, const Names& names,
                    DifferenceLog& differences);

}  // namespace ticksim
