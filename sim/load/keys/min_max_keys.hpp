#pragma once

#include "sim/load/keys/key_table.hpp"

// The keys of `{min, max}`, which an expectation takes in place of a number.
namespace ticksim::key_table {

inline constexpr auto kCountRangeKeys = std::to_array<KeySpec>({
    {"min", Shape::Whole, "At least so many."},
    {"max", Shape::Whole, "At most so many."},
});
inline constexpr Section kCountRangeSection{"count range", kCountRangeKeys};

inline constexpr auto kDtRangeKeys = std::to_array<KeySpec>({
    {"min", Shape::Time, "At least so long."},
    {"max", Shape::Time, "At most so long."},
});
inline constexpr Section kDtRangeSection{"dt range", kDtRangeKeys};

}  // namespace ticksim::key_table
