#pragma once

#include <optional>

#include "sim/tools/pictures/page.hpp"

namespace ticksim {

// The first place where a scenario's run departs from a golden trace, if any. Throws TraceError.
std::optional<SideBySide> first_divergence(const Scenario& scenario, ByteSource& golden,
                                           bool ignore_luck);

}  // namespace ticksim
