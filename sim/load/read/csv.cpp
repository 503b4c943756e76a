// Reads the points of instances from a spreadsheet's export.
#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/load/read/instances.hpp"
#include "sim/load/values/value.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kMostRowsAboveHeader = 100;
constexpr double kLargestCoordinate = 1e15;

// The names of the columns for x, y and z. One name three times is a column of vectors.
using ColumnNames = std::array<std::string_view, 3>;

// The first wins over the rest. Houdini writes the next two, and a data table the last three.
constexpr auto kPositionColumns = std::to_array<ColumnNames>({
    {"X", "Y", "Z"},
    {"Px", "Py", "Pz"},
    {"tx", "ty", "tz"},
    {"Location", "Location", "Location"},
    {"Translation", "Translation", "Translation"},
    {"Transform", "Transform", "Transform"},
});

bool is_vector_column(const ColumnNames& names) { return names[0] == names[1]; }

std::string describe_columns(const ColumnNames& names) {
    return is_vector_column(names) ? std::string(names[0]) : listed(names);
}

// "(X=150,Y=25,Z=0)" or "X=150 Y=25 Z=0", alone or as the Translation of a transform.
std::optional<Point> parse_vector(std::string_view cell) {
    constexpr std::string_view kTranslation = "translation=";
    std::string text = ascii_lower(cell);
    if (const std::size_t at = text.find(kTranslation); at != npos) {
        text.erase(0, at + kTranslation.size());
        text.erase(std::min(text.find(')'), text.size() - 1) + 1);
    }
    for (const char* axis : {" y=", " z="}) {
        if (const std::size_t at = text.find(axis); at != npos && at > 0 && text[at - 1] != ',') {
            text[at] = ',';
        }
    }
    return text.find('=') != npos ? parse_point(text) : std::nullopt;
}

struct CsvCell {
    std::string_view text;  // Without the spaces and quotes around it.
    std::size_t byte = 0;
};

// Splits text into rows of cells, as RFC 4180 does: a cell in quotes may hold separators, line
// ends and doubled quotes.
struct CsvCursor {
    std::string_view text;
    char separator = ',';
    std::size_t byte = 0;
    std::size_t row = 0;  // The last one read, counted from 1 as a spreadsheet does.
    bool has_unclosed_quote = false;

    bool at_end() const { return byte >= text.size(); }

    void read_row(std::vector<CsvCell>& cells) {
        cells.clear();
        ++row;
        const std::array<char, 2> ends{separator, '\n'};
        for (bool has_more = true; has_more;) {
            const std::size_t start = std::min(text.find_first_not_of(' ', byte), text.size());
            const std::size_t end = std::min(
                text.find_first_of({ends.data(), ends.size()}, past_quotes(start)), text.size());
            std::string_view cell = trimmed(text.substr(start, end - start));
            if (cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"')) {
                cell = trimmed(cell.substr(1, cell.size() - 2));
            }
            cells.push_back({cell, start});
            has_more = end < text.size() && text[end] == separator;
            byte = end + 1;
        }
    }

    std::size_t past_quotes(std::size_t at) {
        while (at < text.size() && text[at] == '"') {
            const std::size_t closing = text.find('"', at + 1);
            has_unclosed_quote = closing == npos;
            at = has_unclosed_quote ? text.size() : closing + 1;
        }
        return at;
    }
};

bool is_named(const CsvCell& cell, std::string_view name) {
    return std::ranges::equal(cell.text, name, {}, ascii_lower_letter, ascii_lower_letter);
}

std::ptrdiff_t axes_named_in(const std::vector<CsvCell>& cells, const ColumnNames& names) {
    return std::ranges::count_if(names, [&](std::string_view name) {
        return std::ranges::any_of(cells,
                                   [&](const CsvCell& cell) { return is_named(cell, name); });
    });
}

bool is_digit_at(std::string_view text, std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

// Whether a mark that ends before `at` is followed by three digits, and no fourth.
bool is_group_of_three(std::string_view text, std::size_t at) {
    return is_digit_at(text, at) && is_digit_at(text, at + 1) && is_digit_at(text, at + 2) &&
           !is_digit_at(text, at + 3);
}

// "1 250" and "1'250", whose marks can only group thousands, as "1250".
std::string without_group_spaces(std::string_view cell) {
    std::string text(cell);
    for (const std::string_view mark : {" ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99"}) {
        for (std::size_t at = text.find(mark, 1); at != npos; at = text.find(mark, at + 1)) {
            if (is_digit_at(text, at - 1) && is_group_of_three(text, at + mark.size())) {
                text.erase(at, mark.size());
            }
        }
    }
    return text;
}

constexpr char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

// What one number shows of its file's decimal mark: "1.5", "0,250" and "1,250.5" settle it, but
// "1.250" is one and a quarter in London and more than a thousand in Berlin.
struct MarkEvidence {
    char decimal_mark = 0;  // None if this number leaves it open.
    bool groups_thousands = false;

    explicit MarkEvidence(std::string_view text) {
        const std::size_t first = text.find_first_of(".,");
        if (first == npos) {
            return;
        }
        const std::size_t last = text.find_last_of(".,");
        const std::size_t digits = text.find_first_of("0123456789");
        groups_thousands = first != last;
        if (groups_thousands) {
            decimal_mark = other_mark(text[first]);
        } else if (digits > first || first - digits > 3 || text[digits] == '0' ||
                   !is_group_of_three(text, first + 1) || text.size() != first + 4) {
            decimal_mark = text[last];
        }
    }
};

std::optional<double> parse_with_mark(std::string_view text, char decimal_mark) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != other_mark(decimal_mark)) {
            plain += text[at] == decimal_mark ? '.' : text[at];
        } else if (!is_group_of_three(text, at + 1) || text.find(decimal_mark) < at) {
            return std::nullopt;
        }
    }
    // In a spreadsheet, 1/2 is as likely a date as a half.
    return plain.find('/') == npos ? parse_number(plain, Units::None).value : std::nullopt;
}

class CsvPointReader {
public:
    CsvPointReader(const Document& document, SourceFile file) : document_(document), file_(file) {}

    // The rows are read twice, because a late one may be the first to show the decimal mark.
    std::vector<Point> read() {
        std::vector<Point> points;
        const auto add_point = [&] {
            points.push_back(
                is_vector_column(names_)
                    ? read_vector()
                    : Point{read_coordinate(0), read_coordinate(1), read_coordinate(2)});
            enforce(limits::kInstances, points.size(), file_.place_at(cells_.front().byte));
        };
        find_header();
        if (!is_vector_column(names_)) {
            for_each_row([this] { note_decimal_mark(); });
        }
        for_each_row(add_point);
        if (points.empty() && !has_failed_) {
            document_.error(file_.start, "this file has no row of numbers under its header");
        }
        return has_failed_ ? std::vector<Point>{} : points;
    }

private:
    void fail(const CsvCell& cell, const std::string& message, std::string help = {}) {
        if (!std::exchange(has_failed_, true)) {
            document_.error(file_.place_at(cell.byte),
                            fmt::format("row {}: {}", cursor_.row, message), std::move(help));
        }
    }

    // Stops at the first row, with any separator, that `is_wanted`. Says whether there is one.
    template <class IsWanted>
    bool find_row(IsWanted is_wanted) {
        std::size_t line = 0;
        for (std::size_t row = 0; row <= kMostRowsAboveHeader && line < file_.text.size(); ++row) {
            for (const char separator : {',', ';', '\t', '|'}) {
                cursor_ = {file_.text, separator, line, row};
                cursor_.read_row(cells_);
                if (is_wanted()) {
                    return true;
                }
            }
            line = std::min(file_.text.find('\n', line), file_.text.size()) + 1;
        }
        return false;
    }

    // A title above the header may have a cell "Location" too, and so may a column of place names.
    bool has_vector_below(std::string_view name) const {
        const auto column = static_cast<std::size_t>(
            std::ranges::find_if(cells_,
                                 [&](const CsvCell& cell) { return is_named(cell, name); }) -
            cells_.begin());
        std::vector<CsvCell> below;
        for (CsvCursor next = cursor_; !next.at_end();) {
            next.read_row(below);
            if (column < below.size() && !below[column].text.empty()) {
                return below[column].text.find('=') != npos;
            }
        }
        return false;
    }

    // Those of the row that was read last.
    std::vector<ColumnNames> position_columns() const {
        std::vector<ColumnNames> found;
        std::ranges::copy_if(kPositionColumns, std::back_inserter(found),
                             [&](const ColumnNames& names) {
                                 return axes_named_in(cells_, names) == 3 &&
                                        (!is_vector_column(names) || has_vector_below(names[0]));
                             });
        return found;
    }

    void find_header() {
        if (find_row([this] { return axes_named_in(cells_, names_) == 3; })) {
            take_header();
            return;
        }
        if (find_row([this] { return !position_columns().empty(); })) {
            const std::vector<ColumnNames> found = position_columns();
            if (found.size() > 1) {
                fail(cells_.front(),
                     fmt::format("the position could be in {} or in {}", describe_columns(found[0]),
                                 describe_columns(found[1])),
                     "rename or delete the one that is not the position");
            }
            names_ = found.front();
            take_header();
            return;
        }
        for (const ColumnNames& names : kPositionColumns) {
            if (find_row([&] { return axes_named_in(cells_, names) == 2; })) {
                fail(cells_.front(),
                     fmt::format("this header names only two of the columns {}, {} and {}",
                                 names[0], names[1], names[2]),
                     fmt::format("add the third; on flat ground, a column {} of zeros", names[2]));
                return;
            }
        }
        has_failed_ = true;
        if (file_.text.find('\0') != npos) {
            document_.error(file_.start, kNotTextMessage, kNotTextHelp);
            return;
        }
        document_.error(file_.start, "this file has no header row with the columns X, Y and Z",
                        "name those three columns so, or Px, Py, Pz, or tx, ty, tz; or give a "
                        "column Location, Translation or Transform with (X=...,Y=...,Z=...)");
    }

    void take_header() {
        after_header_ = cursor_;
        header_width_ = cells_.size();
        for (std::size_t axis = 0; axis < columns_.size(); ++axis) {
            const auto names_it = [&](const CsvCell& cell) {
                return is_named(cell, names_.at(axis));
            };
            const auto column = std::ranges::find_if(cells_, names_it);
            columns_.at(axis) = static_cast<std::size_t>(column - cells_.begin());
            if (const auto second = std::find_if(column + 1, cells_.end(), names_it);
                second != cells_.end()) {
                fail(*second, fmt::format("two columns are named {}", names_.at(axis)),
                     "rename the one that is not the position");
            }
        }
    }

    // Passes over blank rows, and a header that is given again.
    template <class Visit>
    void for_each_row(Visit visit) {
        for (cursor_ = after_header_; !has_failed_ && !cursor_.at_end();) {
            cursor_.read_row(cells_);
            const bool is_blank =
                std::ranges::all_of(cells_, [](const CsvCell& cell) { return cell.text.empty(); });
            if (!is_blank && !repeats_header() && has_header_shape()) {
                visit();
            }
        }
    }

    bool repeats_header() const {
        const auto has = [this](std::size_t axis) {
            return columns_.at(axis) < cells_.size() &&
                   is_named(cells_[columns_.at(axis)], names_.at(axis));
        };
        return has(0) && has(1) && has(2);
    }

    bool has_header_shape() {
        std::size_t width = cells_.size();
        while (width > header_width_ && cells_[width - 1].text.empty()) {
            --width;
        }
        if (cursor_.has_unclosed_quote) {
            fail(cells_.back(), "this quote is never closed");
        } else if (width > header_width_) {
            fail(cells_[header_width_],
                 fmt::format("it has {} cells, but the header has {}", width, header_width_),
                 cursor_.separator == ','
                     ? "a comma in a number or a name parts it in two: put that cell in quotes"
                     : "");
        } else if (width <= std::ranges::max(columns_)) {
            fail(cells_.back(),
                 fmt::format("it has {}, but the header has {}", counted(width, "cell"),
                             header_width_),
                 "each row under the header needs " + describe_columns(names_));
        } else if (const std::string label = ascii_lower(cells_.front().text);
                   label == "total" || label == "totals" || label == "sum") {
            fail(cells_.front(), "this looks like a row of totals, and not like an instance",
                 "delete the row, or rename it");
        }
        return !has_failed_;
    }

    void note_decimal_mark() {
        for (const std::size_t column : columns_) {
            const CsvCell& cell = cells_[column];
            const std::string text = without_group_spaces(cell.text);
            const MarkEvidence evidence(text);
            if (evidence.decimal_mark == 0 || !parse_with_mark(text, evidence.decimal_mark)) {
                continue;
            }
            groups_thousands_ = groups_thousands_ || evidence.groups_thousands;
            if (decimal_mark_ == 0) {
                decimal_mark_ = evidence.decimal_mark;
                row_of_decimal_mark_ = cursor_.row;
            } else if (decimal_mark_ != evidence.decimal_mark) {
                fail(cell,
                     fmt::format("{} takes '{}' for the decimal mark, but row {} takes '{}'",
                                 in_quotes(cell.text), evidence.decimal_mark, row_of_decimal_mark_,
                                 decimal_mark_),
                     "use one decimal mark throughout");
            }
        }
    }

    Point read_vector() {
        const CsvCell& cell = cells_[columns_[0]];
        const std::optional<Point> point = parse_vector(cell.text);
        if (!point) {
            fail(cell, fmt::format("{} must hold (X=...,Y=...,Z=...), but it is {}", names_[0],
                                   cell.text.empty() ? "empty" : in_quotes(cell.text)));
        }
        return point.value_or(Point{});
    }

    double read_coordinate(std::size_t axis) {
        const CsvCell& cell = cells_[columns_.at(axis)];
        const std::string text = without_group_spaces(cell.text);
        // Spreadsheets part cells by semicolons where the comma is the decimal mark.
        const char usual_mark = cursor_.separator == ';' ? ',' : '.';
        const char mark = decimal_mark_ != 0 ? decimal_mark_ : usual_mark;
        const std::optional<double> number = parse_with_mark(text, mark);
        if (!number || std::abs(*number) > kLargestCoordinate) {
            fail(cell, fmt::format("{} must be a number{}, but it is {}", names_.at(axis),
                                   number ? " within the limit of 1e15" : "",
                                   text.empty() ? "empty" : in_quotes(cell.text)));
        } else if (text.find(other_mark(mark)) != npos && !groups_thousands_) {
            fail(cell,
                 fmt::format("the '{}' in {} could mark thousands or decimals", other_mark(mark),
                             in_quotes(cell.text)),
                 fmt::format("export numbers without a thousands separator, and with '{}' for "
                             "decimals",
                             mark));
        }
        return number.value_or(0);
    }

    const Document& document_;
    SourceFile file_;
    bool has_failed_ = false;

    CsvCursor cursor_;
    std::vector<CsvCell> cells_;  // Of the row last read.

    ColumnNames names_ = kPositionColumns.front();
    CsvCursor after_header_;
    std::size_t header_width_ = 0;
    std::array<std::size_t, 3> columns_{};

    char decimal_mark_ = 0;
    std::size_t row_of_decimal_mark_ = 0;
    bool groups_thousands_ = false;  // Some number proves that the file does.
};

}  // namespace

std::vector<Point> read_csv_points(const Value& path) {
    const std::optional<SourceFile> file = read_named_file(path);
    return file ? CsvPointReader(path.document(), *file).read() : std::vector<Point>{};
}

}  // namespace ticksim
