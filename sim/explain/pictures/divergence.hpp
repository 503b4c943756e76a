#pragma once

#include <optional>

#include "sim/explain/pictures/page.hpp"
#include "sim/trace/diff.hpp"

namespace ticksim {

// The point where a diff first found a difference, with the two traces side by side. Long runs of
// equal rows are skipped, and so is whatever follows the first thousand.
std::optional<SideBySide> first_divergence(const TraceDiff& diff);

// The first place where a scenario's run departs from a golden trace, if any. Throws TraceError.
std::optional<SideBySide> first_divergence(const Scenario& scenario, ByteSource& golden,
                                           bool ignore_luck);

}  // namespace ticksim
