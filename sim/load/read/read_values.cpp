#include "sim/load/read/read_values.hpp"

#include <algorithm>

#include "sim/load/yaml/text_faults.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim {
namespace {

using Kind = YamlNode::Kind;

constexpr std::string_view kPointWanted = "a point, as in [100, 0, 0]";

// "(X=1.0,Y=2.0,Z=3.0)", as the engine's details panel copies a vector.
std::optional<Point> parse_engine_vector(std::string_view text) {
    std::string compact = ascii_lower(text);
    std::erase_if(compact, [](char c) { return c == '(' || c == ')' || c == ' '; });
    const std::vector<std::string_view> parts = split(compact, ',');
    const auto along = [&](std::size_t index, std::string_view axis) {
        return parts.size() == 3 && parts[index].starts_with(axis)
                   ? parse_number(parts[index].substr(axis.size()), Quantity::Plain).value
                   : std::nullopt;
    };
    const auto x = along(0, "x=");
    const auto y = along(1, "y=");
    const auto z = along(2, "z=");
    return x && y && z ? std::optional(Point{*x, *y, *z}) : std::nullopt;
}

Points read_points(const Value& value) {
    std::vector<Value> items = value.items();
    const auto is_number = [](const Value& item) {
        return item.is(Kind::Scalar) && !parse_engine_vector(*item.text());
    };
    if (!items.empty() && std::ranges::all_of(items, is_number)) {
        items = {value};  // One point in place of a list of them.
    }
    std::vector<Point> points;
    points.reserve(items.size());
    for (const Value& item : items) {
        points.push_back(read_point(item).value_or(Point{}));
    }
    return std::make_shared<const std::vector<Point>>(std::move(points));
}

Grid read_grid(const Value& value) {
    const Fields fields(value, Section::Grid);
    Grid grid{.spacing = fields["spacing"].number().value_or(Grid{}.spacing)};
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

}  // namespace

std::optional<std::string_view> read_name(const Value& value) {
    const std::optional<std::string_view> name = value.text();
    if (!name) {
        return std::nullopt;
    }
    enforce(limits::kNameBytes, name->size(), value.place());
    if (trimmed(*name).empty() || name->find_first_of(".:*#") != std::string_view::npos) {
        return value.refuse("text without . : * or #",
                            "references give these characters a meaning");
    }
    if (ascii_lower(*name) == "self") {
        return value.refuse("another word", "in a reference, 'self' stands for an actor");
    }
    // Nobody can see these, so the name would only seem to match its references.
    for (const std::size_t from_end : {name->size(), std::size_t{2}, std::size_t{3}}) {
        const std::string_view end = name->substr(name->size() - std::min(from_end, name->size()));
        const std::string_view space = odd_space_at(end);
        if (!space.empty() &&
            (from_end == name->size() || first_character(end).bytes == end.size())) {
            value.error(concat("this name starts or ends with ", space), "delete it");
        }
    }
    return name;
}

std::optional<TickGroup> read_group(const Value& value) {
    const std::optional<TickGroup> group = value.choice<TickGroup>();
    if (group == TickGroup::NewlySpawned) {
        return value.refuse("one of PrePhysics to LastDemotable",
                            "only the engine puts a tick in NewlySpawned, when it joins late");
    }
    return group;
}

std::optional<Dilation> read_dilation(const Value& value, Sign sign) {
    const std::optional<double> factor = value.number(sign);
    return factor ? std::optional(Dilation{static_cast<float>(*factor)}) : std::nullopt;
}

std::optional<Point> read_point(const Value& value) {
    if (!value) {
        return std::nullopt;
    }
    if (value.is(Kind::Scalar)) {
        const std::optional<Point> point = parse_engine_vector(*value.text());
        return point ? point : value.refuse(kPointWanted);
    }
    if (!value.is(Kind::List)) {
        return value.refuse(kPointWanted);
    }
    const std::vector<Value> items = value.items();
    if (items.size() != 3) {
        value.error(concat("a point has three numbers, but this has ", items.size()),
                    items.size() > 3
                        ? "inside brackets a comma ends the number, so write 0.5 and not 0,5"
                        : "give x, y and z, as in [100, 0, 0]");
        return std::nullopt;
    }
    return Point{items[0].number().value_or(0), items[1].number().value_or(0),
                 items[2].number().value_or(0)};
}

FrameRange read_range(const Value& value) {
    if (value.is(Kind::Scalar)) {
        const FrameNumber frame = value.frame().value_or(1);
        return {frame, frame};
    }
    const Fields fields(value, Section::Range);
    FrameRange range{.from = fields["from"].frame().value_or(1)};
    range.to = fields["to"].frame(range.from).value_or(range.to);
    return range;
}

Placement read_placement(const Value& value) {
    if (value.key() == "at") {
        return read_points(value);
    }
    if (value.key() == "grid") {
        return read_grid(value);
    }
    const Row row{value.count().value_or(0)};
    enforce(limits::kInstances, row.count, value.place());
    return row;
}

std::vector<InstanceId> read_instance_ids(const Value& value) {
    std::vector<InstanceId> ids;
    for (const Value& item : value.items()) {
        // No instance has an id as high as the limit, so any higher one means the same.
        ids.push_back(
            id_at<InstanceId>(std::min(item.count().value_or(0), limits::kInstances.most)));
    }
    return ids;
}

}  // namespace ticksim
