#pragma once

#include "sim/load/names/references.hpp"
#include "sim/load/read/read_lint_annotations.hpp"

namespace ticksim {

void read_expectations(const Value& list, Scenario& scenario, Resolver& resolver,
                       FindingPatternReader& findings);

// A whole number from 0 up, or `{min, max}` of such numbers.
std::optional<MinMax<std::int64_t>> read_expected_count(const Value& value);

}  // namespace ticksim
