#pragma once

#include <array>

#include "sim/load/keys/key_table.hpp"
#include "sim/model/lint_annotations.hpp"

// The keys of `allow`, and of the expectation over `reads` and `writes`.
namespace ticksim::key_table {

inline constexpr auto kAllowanceKeys = std::to_array<KeySpec>({
    required(choice(kWords<LintCode>, {"code", Shape::Word, "The kind of finding to accept."})),
    list({"names", Shape::Text, "Accepts only a finding that involves each of these."}),
    {"reason", Shape::Text, "Free text: why it is meant."},
});

inline constexpr auto kLatencyKeys = std::to_array<KeySpec>({
    required(
        list({"from", Shape::Text, "The value, of reads and writes, that the lag starts at."})),
    required(list({"to", Shape::Text, "The value that is made from it."})),
});
inline constexpr Section kLatencySection{"latency", kLatencyKeys};

// Rows of an expectation.
inline constexpr auto kLatencyExpectationKeys = std::to_array<KeySpec>({
    of(kLatencySection, {"latency", Shape::Mapping, "The two values that max_frames speaks of."}),
    {"max_frames", Shape::Whole, "The second value is at most so many frames behind the first."},
});

}  // namespace ticksim::key_table
