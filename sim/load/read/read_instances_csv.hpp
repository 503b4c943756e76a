#pragma once

#include <vector>

#include "sim/load/values/value.hpp"

namespace ticksim {

// The points in the X, Y and Z columns of the spreadsheet export that `path` names.
// The header is the first row that has those three, and it also shows which separator the file
// uses. Whatever is wrong or ambiguous is reported at its row, and then there are no points.
std::vector<Point> read_csv_points(const Value& path);

}  // namespace ticksim
