#pragma once

#include <array>

#include "sim/load/keys/key_table.hpp"
#include "sim/model/lint_annotations.hpp"

// The keys of `allow`, and of the `finding` and `latency` expectations.
namespace ticksim::key_table {

inline constexpr auto kAllowanceKeys = std::to_array<KeySpec>({
    required(
        choice(kWords<FindingCode>, {"code", ValueShape::Word, "The kind of finding to accept."})),
    list({"names", ValueShape::Text, "Accepts only a finding that involves each of these."}),
    {"reason", ValueShape::Text, "Free text: why it is meant."},
});

inline constexpr auto kLatencyKeys = std::to_array<KeySpec>({
    required(list(
        {"from", ValueShape::Text, "The value, of reads and writes, that the lag starts at."})),
    required(list({"to", ValueShape::Text, "The value that is made from it."})),
});
inline constexpr Section kLatencySection{"latency", kLatencyKeys};

// Rows of an expectation.
inline constexpr auto kLintExpectationKeys = std::to_array<KeySpec>({
    choice(kWords<FindingCode>,
           {"finding", ValueShape::Word,
            "The scenario shows this fault on purpose, and fails once it is gone."}),
    list({"names", ValueShape::Text, "Of finding: only a case that involves each of these."}),
    of(kLatencySection,
       {"latency", ValueShape::Mapping, "The two values that max_frames speaks of."}),
    {"max_frames", ValueShape::Whole,
     "The second value is at most so many frames behind the first."},
});

}  // namespace ticksim::key_table
