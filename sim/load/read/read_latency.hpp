#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/load/values/fields.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// Reads the `latency` expectations of a scenario whose `reads` and `writes` are in.
class LatencyReader {
public:
    explicit LatencyReader(const Scenario& scenario) : scenario_(scenario) {}

    // From `latency`, `max_frames` and `allow_luck`. Gives nothing after an error.
    std::optional<ExpectLatency> read(const Fields& expectation);

private:
    std::vector<ValueChoice> read_value_names(const Value& list, std::string& label);

    const Scenario& scenario_;
    LimitCounter comparisons_{limits::kPatternComparisons};
    LimitCounter matches_{limits::kMatches};
};

}  // namespace ticksim
