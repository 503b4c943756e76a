#pragma once

#include <string>
#include <string_view>
#include <vector>

// Text in columns, for a terminal.
namespace ticksim {

// `text`, spaces up to `width`, and the gap before the next column.
std::string padded(std::string_view text, std::size_t width);

using TableRow = std::vector<std::string>;

// A line for each row, with each column as wide as its widest cell. The columns from
// `first_number` to before `numbers_end` are set to the right.
std::string laid_out(std::vector<TableRow> rows, std::string_view indent = "",
                     std::size_t first_number = 0, std::size_t numbers_end = 0);

}  // namespace ticksim
