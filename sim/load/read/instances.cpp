#include "sim/load/read/instances.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <optional>

#include "sim/base/text.hpp"
#include "sim/load/read/expectations.hpp"
#include "sim/load/values/time.hpp"
#include "sim/load/values/value.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {

constinit const Section Section::Instances{"instances", key_table::kInstancesKeys};
constinit const Section Section::Grid{"grid", key_table::kGridKeys};
constinit const Section Section::Sphere{"sphere", key_table::kSphereKeys};
constinit const Section Section::Box{"box", key_table::kCornerKeys};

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
        const std::optional<double> number = parse_number(sides.back(), Units::None).value;
        return fits && number && std::abs(*number) <= kLargest ? number : std::nullopt;
    };
    const auto x = along(0, "x");
    const auto y = along(1, "y");
    const auto z = along(2, "z");
    return x && y && z ? std::optional(Point{*x, *y, *z}) : std::nullopt;
}

namespace {

constexpr std::string_view kPointWanted = "a point, as in [100, 0, 0]";

std::string_view scalar_text(const Value& value) {
    return value.is(YamlNode::Kind::Scalar) ? *value.text() : "";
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

// [100, 0, 0], or as text "100,0,0" or the engine's "(X=100,Y=0,Z=0)".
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

std::vector<Point> read_points(const Value& value) {
    if (value.is(YamlNode::Kind::Mapping)) {
        const Fields fields(value, key_table::kCsvSection);
        return fields["csv"] ? read_csv_points(fields["csv"]) : std::vector<Point>{};
    }
    std::vector<Value> items = value.items();
    if (const std::string_view text = items.size() == 1 ? scalar_text(items[0]) : "";
        ascii_lower(text).ends_with(".csv")) {
        value.refuse("points",
                     fmt::format("to read a file, write 'at: {{csv: {}}}'", yaml_scalar(text)));
        return {};
    }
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

// The `min` and `max` of a box or a scatter.
Box read_corners(const Fields& fields) {
    const std::optional<Point> min = read_point(fields["min"]);
    const std::optional<Point> max = read_point(fields["max"]);
    if (min && max && (min->x > max->x || min->y > max->y || min->z > max->z)) {
        fields["max"].error("this box is inside out", "'max' must be at least 'min' on every axis");
    }
    return {min.value_or(Point{}), max.value_or(Point{})};
}

// A `seed`, which is 1 unless given.
std::uint64_t read_instance_seed(const Fields& fields) {
    return fields["seed"].count().value_or(1);
}

Scatter read_scatter(const Value& value) {
    const Fields fields(value, key_table::kScatterSection);
    return {read_instance_count(fields["count"]), read_corners(fields), read_instance_seed(fields)};
}

// Whichever one of `count`, `at`, `grid` and `scatter` is given.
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

std::vector<InstanceId> read_instance_ids(const Value& value) {
    std::vector<InstanceId> ids;
    for (const Value& item : value.items()) {
        // No instance has an id as high as the limit, so any higher one selects the same: nothing.
        ids.push_back(
            id_at<InstanceId>(std::min(item.count().value_or(0), limits::kInstances.most)));
    }
    return ids;
}

std::optional<GameDuration> read_regrow_after(const Fields& fields) {
    const std::optional<double> seconds =
        fields["regrow_after"].number(Sign::Positive, Units::Time);
    return seconds ? std::optional(GameDuration{*seconds}) : std::nullopt;
}

RandomPicks read_random_picks(const Fields& fields) {
    return {fields["count"].count(1).value_or(1), read_instance_seed(fields)};
}

Sphere read_sphere(const Value& value) {
    const Fields fields(value, Section::Sphere);
    const Value center = fields["center"];
    Sphere sphere;
    if (center.is(YamlNode::Kind::Mapping)) {
        const Fields random(Fields(center, key_table::kCenterSection)["random"],
                            key_table::kRandomSection);
        const RandomPicks picks = read_random_picks(random);
        if (picks.count != 1) {
            random["count"].error("a sphere has one center, so it takes one pick",
                                  "for more blasts, repeat the event with 'every'");
        }
        sphere.center = picks;
    } else if (center.is(YamlNode::Kind::Scalar) && ascii_lower(*center.text()) == "random") {
        center.refuse("a point or a random pick", "write 'center: {random: {seed: 1}}'");
    } else {
        sphere.center = read_point(center).value_or(Point{});
    }
    sphere.radius = fields["radius"].number(Sign::NotNegative).value_or(0);
    return sphere;
}

Selector read_selector(const Value& value) {
    if (value.key() == "ids") {
        return read_instance_ids(value);
    }
    if (value.key() == "handles") {
        return Handles{read_instance_ids(value)};
    }
    if (value.key() == "sphere") {
        return read_sphere(value);
    }
    if (value.key() == "box") {
        return read_corners(Fields(value, Section::Box));
    }
    if (value.key() == "random") {
        return read_random_picks(Fields(value, key_table::kRandomSection));
    }
    std::vector<InstanceIndex> indices;
    for (const Value& item : value.items()) {
        indices.push_back(item.whole().value_or(0));
    }
    return indices;
}

void read_removal(const Fields& fields, InstanceArguments& arguments) {
    if (const auto selector =
            fields.one_of({"indices", "ids", "handles", "sphere", "box", "random"})) {
        arguments.selector = read_selector(*selector);
    }
    std::string_view delay_key = "delay_frames";
    if (fields["delay"]) {
        delay_key = fields.one_of({"delay_frames", "delay"})->key();
        arguments.delay = read_real_time(fields["delay"]).value_or(RealTime{});
    } else {
        arguments.delay = read_frames_or_time(fields["delay_frames"], 0).value_or(FrameNumber{0});
    }
    arguments.immediate = fields["immediate"].boolean().value_or(false);
    if (arguments.immediate && arguments.delay != FramesOrTime(FrameNumber{0}) &&
        arguments.delay != FramesOrTime(RealTime{})) {
        fields["immediate"].error(
            fmt::format("a removal cannot be both 'immediate' and have '{}'", delay_key),
            "remove one");
    }
    arguments.regrow_after = read_regrow_after(fields);
}

// The event's reader lets every mesh action have every mesh key.
void refuse_keys_of_other_actions(const Fields& fields, Action action) {
    std::vector<std::string_view> own;
    if (action == Action::DestroyInstances) {
        own = key_names(key_table::kRemovalKeys);
    } else if (action == Action::AddInstances) {
        own = key_names(key_table::kPlacementKeys);
        own.insert(own.begin(), "count");
    } else if (action == Action::RestoreInstances) {
        own = {"ids"};
    }
    const auto refuse_unless_own = [&](std::string_view key) {
        if (const Value value = fields[key]; value && std::ranges::find(own, key) == own.end()) {
            value.document().error(
                value.key_place(), fmt::format("'{}' does not apply to {}", key, word_for(action)),
                own.empty() ? "remove it" : fmt::format("its own keys are {}", listed(own)));
        }
    };
    refuse_unless_own("count");
    for (const KeySpec& key : key_table::kMeshEventKeys) {
        refuse_unless_own(key.name);
    }
}

// A list of ids, `none`, or how long the list is.
MeshClaim read_list_claim(MeshList list, const Value& value) {
    const bool is_none = value.is(YamlNode::Kind::Scalar) && ascii_lower(*value.text()) == "none";
    if (!is_none && (value.is(YamlNode::Kind::Scalar) || value.is(YamlNode::Kind::Mapping))) {
        return {list, read_expected_count(value).value_or(MinMax<std::int64_t>{})};
    }
    std::vector<std::uint64_t> ids;
    for (const Value& item : is_none ? std::vector<Value>{} : value.items()) {
        ids.push_back(item.count().value_or(0));
    }
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return {list, std::move(ids)};
}

}  // namespace

void read_mesh_arguments(const Fields& fields, Event& event) {
    refuse_keys_of_other_actions(fields, event.action);
    if (event.action == Action::DestroyInstances) {
        read_removal(fields, event.instances);
    } else if (event.action == Action::AddInstances) {
        event.instances.placement = read_placement(fields);
    } else if (event.action == Action::RestoreInstances) {
        event.instances.selector = read_instance_ids(
            fields.require("ids", "list the ids to bring back, as in 'ids: [1, 3]'"));
    }
}

std::vector<MeshClaim> read_mesh_claims(const Fields& fields) {
    std::vector<MeshClaim> claims;
    for (const MeshList list : all_of_enum<MeshList>()) {
        if (const Value wanted = fields[word_for(list)]) {
            claims.push_back(read_list_claim(list, wanted));
        }
    }
    for (const MeshCount count : all_of_enum<MeshCount>()) {
        if (const Value wanted = fields[word_for(count)]) {
            claims.push_back({count, read_expected_count(wanted).value_or(MinMax<std::int64_t>{})});
        }
    }
    if (claims.empty()) {
        fields.report_missing(
            "this expectation checks nothing",
            fmt::format("add one of {}, {}", listed(kWords<MeshList>), listed(kWords<MeshCount>)));
    }
    return claims;
}

MeshDeclaration read_instances(const Value& value) {
    const Fields fields(value, Section::Instances);
    MeshDeclaration mesh{.place = value.key_place(), .placement = read_placement(fields)};
    mesh.removal = fields["removal"].choice<Removal>().value_or(mesh.removal);
    mesh.hierarchical = fields["hierarchical"].boolean().value_or(mesh.hierarchical);
    mesh.remove_at_swap = fields["remove_at_swap"].boolean().value_or(mesh.remove_at_swap);
    mesh.dedupe = fields["dedupe"].boolean().value_or(mesh.dedupe);
    mesh.custom_data = fields["custom_data"].boolean().value_or(mesh.custom_data);
    mesh.sync_transform = fields["sync_transform"].boolean().value_or(mesh.sync_transform);
    mesh.game_table = fields["game_table"].choice<GameTable>();
    mesh.regrow_after = read_regrow_after(fields);
    return mesh;
}

}  // namespace ticksim
