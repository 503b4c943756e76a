#pragma once

#include <array>

#include "sim/load/keys/key_table.hpp"

// The keys that only lint reads.
namespace ticksim::key_table {

inline constexpr auto kAllowanceKeys = std::to_array<KeySpec>({
    required({"code", Shape::LintCode, "The kind of finding to accept."}),
    list({"names", Shape::Text, "Accepts only a finding that involves each of these."}),
    {"reason", Shape::Text, "Free text: why it is meant."},
});

}  // namespace ticksim::key_table
