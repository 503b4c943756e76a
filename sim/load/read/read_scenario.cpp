#include "sim/load/read/read_scenario.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/load/read/read_engine.hpp"
#include "sim/load/read/read_events.hpp"
#include "sim/load/read/read_expectations.hpp"
#include "sim/load/read/read_record.hpp"
#include "sim/load/read/read_values.hpp"
#include "sim/load/resolve/declare.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

using Kind = YamlNode::Kind;

constexpr std::int64_t kFormatVersion = 1;
constexpr double kDefaultFps = 60;

// Read before all else, since a later version's keys would only be reported as unknown.
void refuse_other_version(const Document& document) {
    const std::span<const YamlNode> children = document.tree.children_of(document.tree.root);
    for (std::size_t at = 0; at + 1 < children.size(); at += 2) {
        if (children[at].kind != Kind::Scalar ||
            ascii_lower(document.tree.text_of(children[at])) != "version") {
            continue;
        }
        const Value version(document, "version", children[at].place, &children[at + 1]);
        if (const auto number = version.whole(1); number > kFormatVersion) {
            throw ScenarioError(
                version.place(),
                fmt::format(
                    "this scenario has format version {}, and this ticksim reads version {}",
                    *number, kFormatVersion),
                "upgrade ticksim");
        }
    }
}

std::string read_free_text(const Value& value) {
    return std::string(value.is(Kind::Empty) ? "" : trimmed(value.text().value_or("")));
}

void read_time(const Fields& top, Scenario& scenario) {
    const std::uint64_t frames = top["frames"].count(1).value_or(1);
    enforce(limits::kFrames, frames, top["frames"].place());
    scenario.frames = static_cast<FrameNumber>(frames);

    const Value delta = top["delta"];
    if (delta) {
        top.one_of({"fps", "delta"});
        if (delta.items().empty()) {
            delta.error("'delta' needs at least one frame time");
        }
        for (const Value& item : delta.items()) {
            scenario.raw_deltas.push_back(item.seconds(Sign::Positive).value_or(Seconds{}));
        }
    } else {
        scenario.raw_deltas = {delta_at(top["fps"].number(Sign::Positive).value_or(kDefaultFps))};
    }
    scenario.raw_deltas_place = (delta ? delta : top["fps"]).place();
    scenario.time_dilation = read_dilation(top["time_dilation"], Sign::Any).value_or(Dilation{});
    scenario.time_dilation_place = top["time_dilation"].place();
}

void read_pauses(const Value& list, Scenario& scenario) {
    std::vector<std::pair<FrameRange, SourceOffset>> pauses;
    for (const Value& item : list.items()) {
        const std::size_t errors_before = list.document().diagnostics.error_count();
        const FrameRange range = read_range(item);
        if (item.is(Kind::Scalar)) {
            // [3, 5] might mean two frames or three.
            item.refuse("a list of ranges, as in [{from: 3, to: 5}]");
        } else if (list.document().diagnostics.error_count() == errors_before) {
            pauses.emplace_back(range, item.place());
        }
    }
    std::ranges::stable_sort(pauses, {}, [](const auto& pause) { return pause.first.from; });
    for (const auto& [range, place] : pauses) {
        if (!scenario.pauses.empty() && scenario.pauses.back().to >= range.from) {
            list.document().error(place,
                                  fmt::format("this pause overlaps the one from frame {}",
                                              scenario.pauses.back().from),
                                  "join the two");
        }
        scenario.pauses.push_back(range);
    }
}

}  // namespace

void read_scenario(const Document& document, Scenario& scenario) {
    const YamlNode& root = document.tree.root;
    if (root.kind != Kind::Mapping) {
        throw ScenarioError(root.kind == Kind::Empty ? SourceOffset{} : root.place,
                            root.kind == Kind::Empty
                                ? "the file is empty"
                                : "this is not a scenario, which is a mapping of keys to values",
                            "the smallest scenario is 'frames: 1'");
    }
    refuse_other_version(document);
    const Fields top(Value(document, "scenario", root.place, &root), Section::Scenario);
    if (top["version"].whole(1) > kFormatVersion) {
        top["version"].refuse(fmt::format("{}", kFormatVersion));
    }
    scenario.name = read_free_text(top["name"]);
    scenario.description = read_free_text(top["description"]);
    scenario.engine = read_engine(top["engine"]);
    read_time(top, scenario);
    read_pauses(top["pauses"], scenario);
    scenario.paused_intervals = top["paused_intervals"].choice<PausedIntervals>();
    scenario.dedicated_server = top["dedicated_server"].boolean().value_or(false);
    scenario.viewports_only = top["viewports_only"].boolean().value_or(false);

    NameIndex index(scenario);
    Resolver resolver(document, scenario, index);
    declare_everything(top, scenario, index, resolver);
    read_events(top["events"], scenario, resolver);
    read_expectations(top["expect"], scenario, resolver);
    scenario.record = read_record(top["record"], resolver);
}

}  // namespace ticksim
