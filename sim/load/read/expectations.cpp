#include "sim/load/read/expectations.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/keys/key_table.hpp"
#include "sim/load/read/accesses.hpp"
#include "sim/load/read/instances.hpp"
#include "sim/load/values/time.hpp"
#include "sim/load/values/value.hpp"
#include "sim/load/values/variants.hpp"
#include "sim/model/groups.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/lint_annotations.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {
namespace key_table {

constexpr auto kCountRangeKeys = std::to_array<KeySpec>({
    {"min", ValueShape::Whole, "At least so many."},
    {"max", ValueShape::Whole, "At most so many."},
});

constexpr auto kDtRangeKeys = std::to_array<KeySpec>({
    {"min", ValueShape::Time, "At least so long."},
    {"max", ValueShape::Time, "At most so long."},
});
constexpr Section kDtRangeSection{"dt range", kDtRangeKeys};

constexpr auto kRateRangeKeys = std::to_array<KeySpec>({
    {"min", ValueShape::Number, "At least so often."},
    {"max", ValueShape::Number, "At most so often."},
});
constexpr Section kRateRangeSection{"rate range", kRateRangeKeys};

constexpr auto kLatencyKeys = std::to_array<KeySpec>({
    required(list(
        {"from", ValueShape::Text, "The value, of reads and writes, that the lag starts at."})),
    required(list({"to", ValueShape::Text, "The value that is made from it."})),
});
constexpr Section kLatencySection{"latency", kLatencyKeys};

// Rows of an expectation.
constexpr auto kFindingAndLatencyKeys = std::to_array<KeySpec>({
    choice(kWords<FindingCode>,
           only({Form::Finding},
                {"finding", ValueShape::Word,
                 "The scenario shows this fault on purpose, and fails once it is gone."})),
    list(only({Form::Finding},
              {"names", ValueShape::Text, "Of finding: only a case that involves each of these."})),
    of(kLatencySection, only({Form::Latency}, {"latency", ValueShape::Mapping,
                                               "The two values that max_frames speaks of."})),
    only({Form::Latency}, {"max_frames", ValueShape::Whole,
                           "The second value is at most so many frames behind the first."}),
});

constexpr auto kExpectationKeys = joined(
    std::to_array<KeySpec>({
        list(only({Form::Order}, {"order", ValueShape::Text,
                                  "These tick in this order, and the order is guaranteed."})),
        list(only({Form::Tick},
                  {"tick", ValueShape::Text, "The ticks that the other keys speak of."})),
        list(
            only({Form::Actors}, {"actors", ValueShape::Text, "The actors that alive speaks of."})),
        list(only({Form::Mesh},
                  {"mesh", ValueShape::Text, "The mesh whose final state the other keys give."})),
        only({Form::Order, Form::Tick, Form::Actors},
             {"frame", ValueShape::FrameOrTime, "The one frame to look at."}),
        only({Form::Order, Form::Tick, Form::Actors},
             {"time", ValueShape::Time,
              "Looks at the first frame that starts at this time or later."}),
        only({Form::Order, Form::Tick},
             {"from", ValueShape::FrameOrTime, "Looks only at frames from this frame or time on."}),
        only({Form::Order, Form::Tick},
             {"to", ValueShape::FrameOrTime,
              "Looks only at frames up to this one, or before this time."}),
        only({Form::Order, Form::Tick},
             {"for", ValueShape::FrameOrTime,
              "In place of to: looks at so many frames, or for so long."}),
        list({"variants", ValueShape::Text,
              "Holds only in the variants that these names or patterns match."}),
        only({Form::Order, Form::Latency},
             {"allow_luck", ValueShape::Boolean,
              "Accepts an order or a latency that is not guaranteed."}),
        list(only({Form::Tick},
                  {"frames", ValueShape::FrameOrTime, "It ticks on exactly these frames."})),
        of(Section::CountRange,
           only({Form::Tick}, {"count", ValueShape::Whole, "It ticks so many times in all."})),
        list(of(Section::Range, only({Form::Tick}, {"never", ValueShape::FrameOrTime,
                                                    "It ticks on none of these frames."}))),
        only({Form::Tick},
             {"max_per_frame", ValueShape::Whole, "It ticks, and at most so often in one frame."}),
        of(kRateRangeSection,
           only({Form::Tick},
                {"per_second", ValueShape::Number,
                 "It ticks so often in a second of real time; a number is met within one tick."})),
        choice(kWords<Step>, only({Form::Tick}, {"group", ValueShape::Word,
                                                 "It ticks in this group or step.", "TickGroup"})),
        of(kDtRangeSection,
           only({Form::Tick}, {"dt", ValueShape::Time, "It ticks with this delta."})),
        only({Form::Tick}, {"position", ValueShape::Whole,
                            "Its place in the frame, from 1, or from the end if negative."}),
        only({Form::Tick}, {"enabled", ValueShape::Boolean, "Whether its tick is enabled."}),
        only({Form::Tick},
             {"interval", ValueShape::Time, "The interval that it has.", "TickInterval"}),
        of(Section::CountRange,
           only({Form::Actors}, {"alive", ValueShape::Whole, "So many of the actors are alive."})),
    }),
    kMeshExpectationKeys, kFindingAndLatencyKeys);

constexpr auto kRecordKeys = std::to_array<KeySpec>({
    list({"ticks", ValueShape::Text, "Writes only the ticks that these match."}),
    list(of(Section::Range, {"frames", ValueShape::FrameOrTime, "Writes only these frames."})),
    choice(kWords<Detail>, {"detail", ValueShape::Word,
                            "full; folded, which loses nothing; digest, a hash of each list; or "
                            "summary, a line for each "
                            "declaration."}),
});

}  // namespace key_table

constinit const Section Section::CountRange{"count range", key_table::kCountRangeKeys};
constinit const Section Section::Expectation{"expectation", key_table::kExpectationKeys};
constinit const Section Section::Record{"record", key_table::kRecordKeys};

namespace {

// Reads the `latency` expectations of a scenario whose `reads` and `writes` are in.
class LatencyReader {
public:
    explicit LatencyReader(const Scenario& scenario) : scenario_(scenario) {}

    // From `latency`, `max_frames` and `allow_luck`. Gives nothing after an error.
    std::optional<ExpectLatency> read(const Fields& expectation);

private:
    std::vector<ValueChoice> read_value_names(const Value& list, std::string& label);

    const Scenario& scenario_;
    LimitCounter comparisons_{limits::kPatternComparisons};
    LimitCounter matches_{limits::kMatches};
};

void refuse_unknown_value(const Value& list, const Reference& name, const Scenario& scenario) {
    constexpr std::size_t kMostCandidates = 10'000;
    SpellingSuggester nearest(name.text);
    std::for_each_n(scenario.values.begin(), std::min(scenario.values.size(), kMostCandidates),
                    [&](const std::string& each) { nearest.consider(each); });
    list.document().error(
        name.place, fmt::format("no 'reads' or 'writes' names {}", in_quotes(name.text)),
        nearest.hint_or(
            "latency runs between values that ticks read and write, not between the ticks"));
}

ValueChoice all_values_of(const std::vector<ValueChoice>& choices) {
    ValueChoice all;
    std::vector<ValueId>& values = all.declared;
    for (const ValueChoice& choice : choices) {
        values.insert(values.end(), choice.declared.begin(), choice.declared.end());
        all.patterns.push_back(choice.patterns.front());
    }
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return all;
}

// What each name matches.
std::vector<ValueChoice> LatencyReader::read_value_names(const Value& list, std::string& label) {
    std::vector<ValueChoice> by_name;
    for (const Reference& name : read_some_references(list)) {
        by_name.push_back({values_matching(scenario_, name, comparisons_), {name.text}});
        if (by_name.back().declared.empty() && !list.document().has_unknown_class) {
            refuse_unknown_value(list, name, scenario_);
        }
        matches_.spend(by_name.back().declared.size(), name.place);
        label += (label.empty() ? "" : ", ") + name.text;
    }
    return by_name;
}

std::optional<ExpectLatency> LatencyReader::read(const Fields& expectation) {
    const Fields ends(expectation["latency"], key_table::kLatencySection);
    ExpectLatency claim;
    std::string to_label;
    claim.from = all_values_of(read_value_names(ends["from"], claim.from_label));
    claim.to_by_name = read_value_names(ends["to"], to_label);
    claim.to = all_values_of(claim.to_by_name);
    claim.allow_luck = expectation["allow_luck"].boolean().value_or(false);
    const std::optional<std::int64_t> most =
        expectation.require("max_frames", "'max_frames: 0' asks for no lag at all").whole(0);
    if (!most || claim.from.declared.empty() || claim.to.declared.empty()) {
        return std::nullopt;
    }
    claim.max_frames = *most;
    // A value that stamped itself would never be late.
    std::erase_if(claim.from.declared, [&](ValueId each) {
        return std::ranges::binary_search(claim.to.declared, each);
    });
    return claim;
}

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
        return one.number(Sign::NotNegative, Units::Time);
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
        fields.allow_only(key_table::Form::Order, "an 'order' expectation");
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
        if (fields["per_second"]) {
            add(ExpectTally{.subject = ticks,
                            .window = window,
                            .per_second = read_min_max<double>(
                                fields["per_second"], key_table::kRateRangeSection,
                                [](const Value& one) { return one.number(Sign::NotNegative); })});
        }
    }

    void read_tick(const Value& value) {
        fields.allow_only(key_table::Form::Tick, "a 'tick' expectation");
        const bool is_of_state = fields["enabled"] || fields["interval"];
        const Subject ticks =
            subject(value, is_of_state ? ReferenceKind::TickFunction : ReferenceKind::AnyTick);
        const std::optional<FrameRange> window = frames_to_look_at();
        const std::size_t claims_before = scenario.expectations.size();
        const auto has_claim = [&] { return scenario.expectations.size() > claims_before; };
        read_tallies(ticks, moment_key() ? FrameRange{} : window.value_or(FrameRange{}));
        if (moment_key() && has_claim()) {
            moment_key().error(
                fmt::format("'{}' does not apply to frames, count, never, max_per_frame or "
                            "per_second, which speak of "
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
            fields.report_missing(
                "this expectation checks nothing",
                "add frame, frames, count, never, max_per_frame, per_second, group, dt, "
                "position, enabled or interval");
        }
    }

    void read_actors(const Value& value) {
        fields.allow_only(key_table::Form::Actors, "an 'actors' expectation");
        const std::optional<FrameNumber> frame = read_moment(fields);
        add(ExpectState{.subject = subject(value, ReferenceKind::Actor),
                        .window = frame ? std::optional(FrameRange{*frame, *frame}) : std::nullopt,
                        .alive = read_expected_count(fields.require("alive"))});
    }

    void read_mesh(const Value& value) {
        const Subject meshes = subject(value, ReferenceKind::Mesh);
        fields.allow_only(key_table::Form::Mesh, "a 'mesh' expectation");
        for (MeshClaim& claim : read_mesh_claims(fields)) {
            add(ExpectMesh{std::move(claim), meshes});
        }
    }
};

}  // namespace

std::optional<MinMax<std::int64_t>> read_expected_count(const Value& value) {
    return read_min_max<std::int64_t>(value, Section::CountRange,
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
            fields.allow_only(key_table::Form::Latency, "a 'latency' expectation");
            if (std::optional<ExpectLatency> claim = latencies.read(fields)) {
                reader.add(std::move(*claim));
            }
        } else {
            reader.read_mesh(*form);
        }
    }
}

Recording read_record(const Value& value, Resolver& resolver) {
    if (value.is(YamlNode::Kind::Scalar)) {
        const std::string word = fold_word(value.text().value_or(""));
        if (const std::optional<Detail> detail = from_word<Detail>(word)) {
            return {.detail = *detail};
        }
        if (word != "none") {
            value.refuse(
                "full, folded, digest, summary, none, or a mapping of ticks, frames and detail");
        }
        return {.place = value.place(), .has_golden_file = false};
    }
    const Fields fields(value, Section::Record);
    Recording record{.place = fields["frames"] ? fields["frames"].place() : SourceOffset{},
                     .detail = fields["detail"].choice<Detail>().value_or(Detail::Full)};
    if (fields["ticks"]) {
        record.ticks = resolver.keep(read_references(fields["ticks"]), ReferenceKind::AnyTick);
    }
    if (fields["frames"]) {
        std::vector<FrameRange>& ranges = record.frames.emplace();
        for (const Value& item : fields["frames"].items()) {
            ranges.push_back(read_range(item));
        }
        std::ranges::stable_sort(ranges, {}, &FrameRange::from);
    }
    return record;
}

}  // namespace ticksim
