#pragma once

#include "sim/load/read/accesses.hpp"
#include "sim/load/read/references.hpp"

// Reads what a run is held to: `expect`, and the `record` that makes its golden file.
namespace ticksim {

// A whole number from 0 up, or `{min, max}` of such numbers.
std::optional<MinMax<std::int64_t>> read_expected_count(const Value& value);

// A scenario's `expect`.
void read_expectations(const Value& list, Scenario& scenario, Resolver& resolver,
                       FindingPatternReader& findings);

// A scenario's `record`.
Recording read_record(const Value& value, Resolver& resolver);

}  // namespace ticksim
