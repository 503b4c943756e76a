#include "sim/load/read/read_expectations.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/load/keys/expectation_keys.hpp"
#include "sim/load/read/read_instances.hpp"
#include "sim/load/read/read_latency.hpp"
#include "sim/load/values/read_time.hpp"
#include "sim/load/values/variants.hpp"

namespace ticksim {
namespace {

template <class T>
std::vector<T> sorted_without_repeats(std::vector<T> items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
}

// A number, or `{min, max}` with either left out. `read_one` reads a number.
template <class Number, class ReadOne>
std::optional<MinMax<Number>> read_min_max(const Value& value, const Section& section,
                                           ReadOne read_one) {
    if (!value.is(YamlNode::Kind::Mapping)) {
        const std::optional<Number> exact = read_one(value);
        return exact ? std::optional(MinMax<Number>{exact, exact}) : std::nullopt;
    }
    const Fields fields(value, section);
    const MinMax<Number> range{read_one(fields["min"]), read_one(fields["max"])};
    if (!fields["max"] && (!fields["min"] || range.min == Number{})) {
        fields.report_missing("this range accepts any value, so it checks nothing",
                              "give it a 'max', or a 'min' above 0");
    } else if (range.min && range.max && *range.max < *range.min) {
        fields["max"].refuse("at least 'min'");
    }
    return range;
}

std::optional<MinMax<double>> read_expected_dt(const Value& value) {
    return read_min_max<double>(value, key_table::kDtRangeSection, [](const Value& one) {
        return one.number(Sign::NotNegative, Quantity::Time);
    });
}

// Reads one item of `expect`, which may hold several claims.
struct ExpectationReader {
    const Fields& fields;
    Scenario& scenario;
    Resolver& resolver;

    template <class Claim>
    void add(Claim claim) {
        scenario.expectations.push_back({fields.place(), std::move(claim)});
    }

    Subject subject(const Value& value, ReferenceKind wanted) {
        const std::vector<Reference> references = read_some_references(value);
        std::vector<std::string_view> texts;
        texts.reserve(references.size());
        for (const Reference& reference : references) {
            texts.emplace_back(reference.text);
        }
        std::vector<ObjectId> named;
        decltype(Subject::patterns) patterns;
        for (const Reference& reference : references) {
            if (reference.text.find('*') == npos) {
                for (const Match match : resolver.resolve(reference, wanted, std::nullopt)) {
                    named.push_back(match.id);
                }
            } else {
                patterns.emplace_back(reference.text, resolver.keep({&reference, 1}, wanted));
            }
        }
        return {listed(texts), resolver.keep_distinct(references, wanted),
                sorted_without_repeats(std::move(named)), std::move(patterns)};
    }

    Value moment_key() const { return fields["time"] ? fields["time"] : fields["frame"]; }
    bool has_window() const { return fields["from"] || fields["to"] || fields["for"]; }

    // The one frame that `frame` or `time` gives, or the frames that `from`, `to` and `for` give.
    std::optional<FrameRange> frames_to_look_at() const {
        if (moment_key() && has_window()) {
            moment_key().error(
                fmt::format("'{}' names one frame, so it cannot go with 'from', 'to' or 'for'",
                            moment_key().key()));
        }
        const std::optional<FrameNumber> frame = read_moment(fields);
        return frame ? FrameRange{*frame, *frame} : read_window(fields);
    }

    void read_order(const Value& value) {
        fields.allow_only("order frame time from to for variants allow_luck",
                          "an 'order' expectation");
        const std::vector<Reference> references = read_references(value);
        if (value.items().size() < 2) {
            value.error("an order needs at least two members",
                        "list them in brackets, as in [Player, Camera]");
        }
        std::set<ObjectId> named;
        for (const Reference& reference : references) {
            for (const Match match :
                 resolver.resolve(reference, ReferenceKind::AnyTick, std::nullopt)) {
                if (!match.by_pattern && !named.insert(match.id).second) {
                    value.document().error(reference.place, fmt::format("{} is in this order twice",
                                                                        in_quotes(reference.text)));
                }
            }
        }
        const FrameRange frames = frames_to_look_at().value_or(FrameRange{});
        ExpectOrder order{
            .frame = frames.from == frames.to ? std::optional(frames.from) : std::nullopt,
            .frames = frames,
            .allow_luck = fields["allow_luck"].boolean().value_or(false)};
        for (const Reference& reference : references) {
            // So that [Player, "*"] puts Player before all the others.
            const std::span<const Reference> member{&reference, 1};
            order.members.push_back(
                {reference.text,
                 reference.text.find('*') == std::string::npos
                     ? resolver.keep(member, ReferenceKind::AnyTick)
                     : resolver.keep_distinct(member, ReferenceKind::AnyTick, named)});
        }
        add(std::move(order));
    }

    std::vector<FrameNumber> read_listed_frames(FrameRange window) const {
        std::vector<FrameNumber> frames;
        for (const Value& item : fields["frames"].items()) {
            frames.push_back(read_frame(item).value_or(window.from));
            if (!window.contains(frames.back())) {
                item.error("this frame is not among those that the expectation looks at");
            }
        }
        return sorted_without_repeats(std::move(frames));
    }

    void read_tallies(const Subject& ticks, FrameRange window) {
        if (fields["frames"]) {
            add(ExpectTally{
                .subject = ticks, .window = window, .frames = read_listed_frames(window)});
        }
        if (fields["count"]) {
            add(ExpectTally{
                .subject = ticks, .window = window, .count = read_expected_count(fields["count"])});
        }
        for (const Value& item : fields["never"].items()) {
            const FrameRange range = read_range(item);
            const FrameRange both{std::max(range.from, window.from), std::min(range.to, window.to)};
            if (both.to < both.from && range.from <= range.to) {
                item.error("none of these frames is among those that the expectation looks at");
            }
            add(ExpectTally{.subject = ticks, .window = both, .never = true});
        }
        if (fields["max_per_frame"]) {
            add(ExpectTally{.subject = ticks,
                            .window = window,
                            .max_per_frame = fields["max_per_frame"].whole(0)});
        }
    }

    void read_tick(const Value& value) {
        fields.allow_only(
            "tick frame time from to for variants frames count never max_per_frame group dt "
            "position enabled interval",
            "a 'tick' expectation");
        const bool is_of_state = fields["enabled"] || fields["interval"];
        const Subject ticks =
            subject(value, is_of_state ? ReferenceKind::TickFunction : ReferenceKind::AnyTick);
        const std::optional<FrameRange> window = frames_to_look_at();
        const std::size_t claims_before = scenario.expectations.size();
        const auto has_claim = [&] { return scenario.expectations.size() > claims_before; };
        read_tallies(ticks, moment_key() ? FrameRange{} : window.value_or(FrameRange{}));
        if (moment_key() && has_claim()) {
            moment_key().error(
                fmt::format(
                    "'{}' does not apply to frames, count, never or max_per_frame, which speak of "
                    "the whole run",
                    moment_key().key()),
                "make it an expectation of its own, or narrow this one with 'from' and 'to'");
        }
        if (is_of_state) {
            add(ExpectState{ticks, window, fields["enabled"].boolean(),
                            fields["interval"].seconds(), std::nullopt});
        }
        // A frame or a window with no other key says that it ticks there.
        if (fields["group"] || fields["dt"] || fields["position"] ||
            ((moment_key() || has_window()) && !has_claim())) {
            const std::optional<std::int64_t> position = fields["position"].whole();
            if (position == 0) {
                fields["position"].refuse("1 for the first tick, or -1 for the last");
            }
            add(ExpectTick{ticks, window.value_or(FrameRange{}), fields["group"].choice<Step>(),
                           read_expected_dt(fields["dt"]), position});
        }
        if (!has_claim()) {
            fields.report_missing("this expectation checks nothing",
                                  "add frame, frames, count, never, max_per_frame, group, dt, "
                                  "position, enabled or interval");
        }
    }

    void read_actors(const Value& value) {
        fields.allow_only("actors alive frame time variants", "an 'actors' expectation");
        const std::optional<FrameNumber> frame = read_moment(fields);
        add(ExpectState{.subject = subject(value, ReferenceKind::Actor),
                        .window = frame ? std::optional(FrameRange{*frame, *frame}) : std::nullopt,
                        .alive = read_expected_count(fields.require("alive"))});
    }

    void read_mesh(const Value& value) {
        const Subject meshes = subject(value, ReferenceKind::Mesh);
        std::string keys = "mesh variants";
        for (const KeySpec& key : key_table::kMeshExpectationKeys) {
            keys += fmt::format(" {}", key.name);
        }
        fields.allow_only(keys, "a 'mesh' expectation");
        for (MeshClaim& claim : read_mesh_claims(fields)) {
            add(ExpectMesh{std::move(claim), meshes});
        }
    }
};

}  // namespace

std::optional<MinMax<std::int64_t>> read_expected_count(const Value& value) {
    return read_min_max<std::int64_t>(value, key_table::kCountRangeSection,
                                      [](const Value& one) { return one.whole(0); });
}

void read_expectations(const Value& list, Scenario& scenario, Resolver& resolver,
                       FindingPatternReader& findings) {
    LatencyReader latencies(scenario);
    for (const Value& item : list.items()) {
        const Fields fields(item, Section::Expectation);
        if (!is_for_loaded_variant(fields["variants"])) {
            continue;
        }
        ExpectationReader reader{fields, scenario, resolver};
        const std::optional<Value> form =
            fields.one_of({"order", "tick", "actors", "mesh", "latency", "finding"});
        if (!form) {
            continue;
        }
        if (form->key() == "order") {
            reader.read_order(*form);
        } else if (form->key() == "tick") {
            reader.read_tick(*form);
        } else if (form->key() == "actors") {
            reader.read_actors(*form);
        } else if (form->key() == "finding") {
            findings.read_expectation(fields);
        } else if (form->key() == "latency") {
            fields.allow_only("latency max_frames allow_luck variants", "a 'latency' expectation");
            if (std::optional<ExpectLatency> claim = latencies.read(fields)) {
                reader.add(std::move(*claim));
            }
        } else {
            reader.read_mesh(*form);
        }
    }
}

}  // namespace ticksim
