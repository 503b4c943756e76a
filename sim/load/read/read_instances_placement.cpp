#include "sim/load/read/read_instances_placement.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/load/keys/instance_keys.hpp"
#include "sim/load/read/read_instances_csv.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

constexpr std::string_view kPointWanted = "a point, as in [100, 0, 0]";

std::string_view scalar_text(const Value& value) {
    return value.is(YamlNode::Kind::Scalar) ? *value.text() : "";
}

// "150,25,0", as a row of a spreadsheet is pasted, or "(X=150,Y=25,Z=0)", as the engine's details
// panel copies a vector.
std::optional<Point> parse_point(std::string_view text) {
    constexpr double kLargest = 1e15;
    const std::string lower = ascii_lower(trimmed(text));
    text = lower;
    if (text.starts_with('(') && text.ends_with(')')) {
        text = text.substr(1, text.size() - 2);
    }
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() != 3) {
        return std::nullopt;
    }
    const auto along = [&](std::size_t index, std::string_view axis) -> std::optional<double> {
        const std::vector<std::string_view> sides = split(parts[index], '=');
        const bool fits =
            text.find('=') == npos || (sides.size() == 2 && trimmed(sides[0]) == axis);
        const std::optional<double> number = parse_number(sides.back(), Quantity::Plain).value;
        return fits && number && std::abs(*number) <= kLargest ? number : std::nullopt;
    };
    const auto x = along(0, "x");
    const auto y = along(1, "y");
    const auto z = along(2, "z");
    return x && y && z ? std::optional(Point{*x, *y, *z}) : std::nullopt;
}

// Three lines such as "150,25" are one point with decimal commas, or three points without a z.
bool report_two_readings(const Value& list, const std::vector<Value>& items) {
    const auto has_one_comma = [](const Value& item) {
        return std::ranges::count(scalar_text(item), ',') == 1;
    };
    if (items.size() != 3 || !std::ranges::all_of(items, has_one_comma)) {
        return false;
    }
    std::array<std::string, 3> decimals;
    std::ranges::transform(items, decimals.begin(), [](const Value& item) {
        std::string text(scalar_text(item));
        std::ranges::replace(text, ',', '.');
        return text;
    });
    list.error("this could be three points with only x and y, or one point with decimal commas",
               fmt::format("for three points give each its z, as in {},0; for one point write [{}]",
                           scalar_text(items[0]), listed(decimals)));
    return true;
}

std::vector<Point> read_points(const Value& value) {
    if (value.is(YamlNode::Kind::Mapping)) {
        const Fields fields(value, key_table::kCsvSection);
        return fields["csv"] ? read_csv_points(fields["csv"]) : std::vector<Point>{};
    }
    std::vector<Value> items = value.items();
    if (report_two_readings(value, items)) {
        return {};
    }
    const auto is_number = [](const Value& item) {
        return item.is(YamlNode::Kind::Scalar) && !parse_point(*item.text());
    };
    const auto has_comma = [](const Value& item) { return scalar_text(item).find(',') != npos; };
    if (!items.empty() && std::ranges::all_of(items, is_number) &&
        (items.size() == 3 || !std::ranges::all_of(items, has_comma))) {
        items = {value};  // One point in place of a list of them.
    }
    std::vector<Point> points;
    points.reserve(items.size());
    for (const Value& item : items) {
        points.push_back(read_point(item).value_or(Point{}));
    }
    return points;
}

Grid read_grid(const Value& value) {
    const Fields fields(value, Section::Grid);
    Grid grid{.spacing = fields["spacing"].number().value_or(Grid{}.spacing),
              .origin = read_point(fields["origin"]).value_or(Point{})};
    const std::vector<Value> size = fields["size"].items();
    if (size.size() != 2 && size.size() != 3) {
        if (fields["size"]) {
            fields["size"].error("'size' must be two or three whole numbers, as in [10, 10]");
        }
        return grid;
    }
    const std::array sides{&grid.nx, &grid.ny, &grid.nz};
    for (std::size_t axis = 0; axis < size.size(); ++axis) {
        // Checked side by side, so that the product cannot overflow.
        *sides.at(axis) = size[axis].count(1).value_or(1);
        enforce(limits::kInstances, *sides.at(axis), size[axis].place());
        enforce(limits::kInstances, instance_count(grid), size[axis].place());
    }
    return grid;
}

std::uint64_t read_instance_count(const Value& value) {
    const std::uint64_t count = value.count().value_or(0);
    enforce(limits::kInstances, count, value.place());
    return count;
}

Scatter read_scatter(const Value& value) {
    const Fields fields(value, key_table::kScatterSection);
    return {read_instance_count(fields["count"]), read_corners(fields), read_instance_seed(fields)};
}

}  // namespace

std::optional<Point> read_point(const Value& value) {
    if (!value) {
        return std::nullopt;
    }
    if (value.is(YamlNode::Kind::Scalar)) {
        const std::optional<Point> point = parse_point(*value.text());
        return point ? point
                     : value.refuse(kPointWanted, std::ranges::count(*value.text(), ',') == 1
                                                      ? "give x, y and z"
                                                      : "");
    }
    if (!value.is(YamlNode::Kind::List)) {
        return value.refuse(kPointWanted);
    }
    const std::vector<Value> items = value.items();
    if (items.size() != 3) {
        value.error(fmt::format("a point has three numbers, but this has {}", items.size()),
                    items.size() > 3
                        ? "inside brackets a comma ends the number, so write 0.5 and not 0,5"
                        : "give x, y and z, as in [100, 0, 0]");
        return std::nullopt;
    }
    return Point{items[0].number().value_or(0), items[1].number().value_or(0),
                 items[2].number().value_or(0)};
}

Box read_corners(const Fields& fields) {
    const std::optional<Point> min = read_point(fields["min"]);
    const std::optional<Point> max = read_point(fields["max"]);
    if (min && max && (min->x > max->x || min->y > max->y || min->z > max->z)) {
        fields["max"].error("this box is inside out", "'max' must be at least 'min' on every axis");
    }
    return {min.value_or(Point{}), max.value_or(Point{})};
}

std::uint64_t read_instance_seed(const Fields& fields) {
    return fields["seed"].count().value_or(1);
}

Placement read_placement(const Fields& fields) {
    const std::optional<Value> value = fields.one_of({"count", "at", "grid", "scatter"});
    if (!value) {
        return {};
    }
    if (value->key() == "at") {
        return std::make_shared<const std::vector<Point>>(read_points(*value));
    }
    if (value->key() == "grid") {
        return read_grid(*value);
    }
    if (value->key() == "scatter") {
        return read_scatter(*value);
    }
    return Row{read_instance_count(*value)};
}

}  // namespace ticksim
