#include "sim/base/columns.hpp"

#include <algorithm>

#include "sim/base/unicode.hpp"

namespace ticksim {

std::string padded(std::string_view text, std::size_t width) {
    constexpr std::size_t kGap = 2;
    const std::size_t used = display_width(text);
    return std::string(text) + std::string(std::max(width, used) - used + kGap, ' ');
}

std::string laid_out(std::vector<TableRow> rows, std::string_view indent, std::size_t first_number,
                     std::size_t numbers_end) {
    std::vector<std::size_t> widths(rows.front().size());
    for (TableRow& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            row[column] = printable(row[column]);
            widths[column] = std::max(widths[column], display_width(row[column]));
        }
    }
    std::string text;
    for (TableRow& row : rows) {
        text += indent;
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (column >= first_number && column < numbers_end) {
                row[column].insert(0, widths[column] - display_width(row[column]), ' ');
            }
            text += padded(row[column], widths[column]);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace ticksim
