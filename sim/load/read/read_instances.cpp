#include "sim/load/read/read_instances.hpp"

#include <algorithm>
#include <iterator>

#include "sim/base/text.hpp"
#include "sim/load/keys/instance_keys.hpp"
#include "sim/load/read/read_expectations.hpp"
#include "sim/load/read/read_instances_placement.hpp"
#include "sim/load/values/read_time.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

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
        fields["regrow_after"].number(Sign::Positive, Quantity::Time);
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
        std::ranges::transform(key_table::kRemovalKeys, std::back_inserter(own), &KeySpec::name);
    } else if (action == Action::AddInstances) {
        own = {"count"};
        std::ranges::transform(key_table::kPlacementKeys, std::back_inserter(own), &KeySpec::name);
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
