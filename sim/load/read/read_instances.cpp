#include "sim/load/read/read_instances.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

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
        return item.is(YamlNode::Kind::Scalar) && !parse_engine_vector(*item.text());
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

Selector read_selector(const Value& value) {
    if (value.key() == "ids") {
        return read_instance_ids(value);
    }
    if (value.key() == "sphere") {
        const Fields fields(value, Section::Sphere);
        return Sphere{read_point(fields["center"]).value_or(Point{}),
                      fields["radius"].number(Sign::NotNegative).value_or(0)};
    }
    if (value.key() == "box") {
        const Fields fields(value, Section::Box);
        const std::optional<Point> min = read_point(fields["min"]);
        const std::optional<Point> max = read_point(fields["max"]);
        if (min && max && (min->x > max->x || min->y > max->y || min->z > max->z)) {
            fields["max"].error("this box is inside out",
                                "'max' must be at least 'min' on every axis");
        }
        return Box{min.value_or(Point{}), max.value_or(Point{})};
    }
    std::vector<InstanceIndex> indices;
    for (const Value& item : value.items()) {
        indices.push_back(item.whole().value_or(0));
    }
    return indices;
}

}  // namespace

std::optional<Point> read_point(const Value& value) {
    if (!value) {
        return std::nullopt;
    }
    if (value.is(YamlNode::Kind::Scalar)) {
        const std::optional<Point> point = parse_engine_vector(*value.text());
        return point ? point : value.refuse(kPointWanted);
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

void read_removal(const Fields& fields, Event& event) {
    if (const auto selector = fields.one_of({"indices", "ids", "sphere", "box"})) {
        event.instances.selector = read_selector(*selector);
    }
    event.instances.delay_frames = fields["delay_frames"].frame(0).value_or(0);
    event.instances.immediate = fields["immediate"].boolean().value_or(false);
    if (event.instances.immediate && event.instances.delay_frames > 0) {
        fields["immediate"].error("a removal cannot be both 'immediate' and have 'delay_frames'",
                                  "remove one");
    }
}

void read_mesh_arguments(const Fields& fields, Event& event) {
    if (event.action == Action::DestroyInstances) {
        read_removal(fields, event);
    } else if (const auto placement = fields.one_of({"count", "at"})) {
        event.instances.placement = read_placement(*placement);
    }
}

std::vector<MeshClaim> read_mesh_claims(const Fields& fields) {
    std::vector<MeshClaim> claims;
    for (const MeshList list : all_of_enum<MeshList>()) {
        const Value wanted = fields[word_for(list)];
        if (wanted.is(YamlNode::Kind::Scalar)) {
            claims.push_back({list, std::size_t{wanted.count().value_or(0)}});
        } else if (wanted) {
            std::vector<InstanceId> ids = read_instance_ids(wanted);
            std::ranges::sort(ids);
            ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
            claims.push_back({list, std::move(ids)});
        }
    }
    if (claims.empty()) {
        fields.report_missing("this expectation checks nothing",
                              fmt::format("add one of {}", listed(kWords<MeshList>)));
    }
    return claims;
}

MeshDeclaration read_instances(const Value& value) {
    const Fields fields(value, Section::Instances);
    MeshDeclaration mesh{.place = value.key_place()};
    if (const auto placement = fields.one_of({"count", "at", "grid"})) {
        mesh.placement = read_placement(*placement);
    }
    mesh.removal = fields["removal"].choice<Removal>().value_or(mesh.removal);
    const bool hierarchical = fields["hierarchical"].boolean().value_or(false);
    mesh.swaps_on_remove = fields["remove_at_swap"].boolean().value_or(false) || hierarchical;
    mesh.dedupe = fields["dedupe"].boolean().value_or(mesh.dedupe);
    mesh.custom_data = fields["custom_data"].boolean().value_or(mesh.custom_data);
    mesh.sync_transform = fields["sync_transform"].boolean().value_or(mesh.sync_transform);
    return mesh;
}

}  // namespace ticksim
