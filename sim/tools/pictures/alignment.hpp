#pragma once

#include <vector>

#include "sim/tools/pictures/page.hpp"
#include "sim/trace/digest.hpp"

namespace ticksim {

struct ComparedLine {
    SideBySide::Cell cell;
    Digest unseen;  // Of whatever the cell is too short to show in full.
};

// Sets lines with the same subject beside each other, and marks as few as it can as moved. Long
// runs of equal lines are skipped, and so is whatever follows the first thousand rows.
std::vector<SideBySide::Row> align(const std::vector<ComparedLine>& golden,
                                   const std::vector<ComparedLine>& run);

}  // namespace ticksim
