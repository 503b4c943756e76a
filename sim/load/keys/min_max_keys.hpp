#pragma once

#include "sim/load/keys/key_table.hpp"

// The keys of `{min, max}`, which an expectation takes in place of a number.
namespace ticksim::key_table {

inline constexpr auto kCountRangeKeys = std::to_array<KeySpec>({
    {"min", ValueShape::Whole, "At least so many."},
    {"max", ValueShape::Whole, "At most so many."},
});
inline constexpr Section kCountRangeSection{"count range", kCountRangeKeys};

inline constexpr auto kDtRangeKeys = std::to_array<KeySpec>({
    {"min", ValueShape::Time, "At least so long."},
    {"max", ValueShape::Time, "At most so long."},
});
inline constexpr Section kDtRangeSection{"dt range", kDtRangeKeys};

}  // namespace ticksim::key_table
