#pragma once

#include <optional>

#include "sim/load/values/fields.hpp"

// Reads points, and where instances are placed.
namespace ticksim {

// [100, 0, 0], or as text "100,0,0" or the engine's "(X=100,Y=0,Z=0)".
std::optional<Point> read_point(const Value& value);

// The `min` and `max` of a box or a scatter.
Box read_corners(const Fields& fields);

// Whichever one of `count`, `at`, `grid` and `scatter` is given.
Placement read_placement(const Fields& fields);

// A `seed`, which is 1 unless given.
std::uint64_t read_instance_seed(const Fields& fields);

}  // namespace ticksim
