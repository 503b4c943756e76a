#include "sim/load/read/read_expectations.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/load/read/read_instances.hpp"
#include "sim/load/read/read_values.hpp"

namespace ticksim {
namespace {

template <class T>
std::vector<T> sorted_without_repeats(std::vector<T> items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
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

    Subject subject(const Value& value, Wanted wanted) {
        const std::vector<Reference> references = read_some_references(value);
        std::vector<std::string_view> texts;
        texts.reserve(references.size());
        for (const Reference& reference : references) {
            texts.emplace_back(reference.text);
        }
        return {listed(texts), resolver.keep_distinct(references, wanted)};
    }

    void read_order(const Value& value) {
        fields.allow_only("order frame allow_luck", "an 'order' expectation");
        const std::vector<Reference> references = read_references(value);
        if (value.items().size() < 2) {
            value.error("an order needs at least two members",
                        "list them in brackets, as in [Player, Camera]");
        }
        std::set<TickId> named;
        for (const Reference& reference : references) {
            for (const Match match : resolver.resolve(reference, Wanted::AnyTick, std::nullopt)) {
                if (!match.by_pattern && !named.insert(match.id).second) {
                    value.document().error(reference.place, fmt::format("{} is in this order twice",
                                                                        in_quotes(reference.text)));
                }
            }
        }
        ExpectOrder order{.frame = fields["frame"].frame(),
                          .allow_luck = fields["allow_luck"].boolean().value_or(false)};
        for (const Reference& reference : references) {
            // So that [Player, "*"] puts Player before all the others.
            const std::span<const Reference> member{&reference, 1};
            order.members.push_back(
                {reference.text, reference.text.find('*') == std::string::npos
                                     ? resolver.keep(member, Wanted::AnyTick)
                                     : resolver.keep_distinct(member, Wanted::AnyTick, named)});
        }
        add(std::move(order));
    }

    void read_tallies(const Subject& ticks) {
        if (fields["frames"]) {
            std::vector<FrameNumber> frames;
            for (const Value& item : fields["frames"].items()) {
                frames.push_back(item.frame().value_or(1));
            }
            add(ExpectTally{.subject = ticks, .frames = sorted_without_repeats(std::move(frames))});
        }
        if (fields["count"]) {
            add(ExpectTally{.subject = ticks, .count = fields["count"].whole(0)});
        }
        for (const Value& range : fields["never"].items()) {
            add(ExpectTally{.subject = ticks, .never = read_range(range)});
        }
        if (fields["max_per_frame"]) {
            add(ExpectTally{.subject = ticks, .max_per_frame = fields["max_per_frame"].whole(0)});
        }
    }

    void read_tick(const Value& value) {
        fields.allow_only(
            "tick frame frames count never max_per_frame group dt position enabled interval",
            "a 'tick' expectation");
        const bool is_of_state = fields["enabled"] || fields["interval"];
        const Subject ticks = subject(value, is_of_state ? Wanted::TickFunction : Wanted::AnyTick);
        const std::optional<FrameNumber> frame = fields["frame"].frame();
        const std::size_t claims_before = scenario.expectations.size();
        read_tallies(ticks);
        if (frame && scenario.expectations.size() > claims_before) {
            fields["frame"].error(
                "'frame' does not apply to frames, count, never or max_per_frame, which speak of "
                "the whole run",
                "make it an expectation of its own");
        }
        if (is_of_state) {
            add(ExpectState{ticks, frame, fields["enabled"].boolean(), fields["interval"].seconds(),
                            std::nullopt});
        }
        if (fields["group"] || fields["dt"] || fields["position"] ||
            (fields["frame"] && !is_of_state)) {
            const std::optional<std::int64_t> position = fields["position"].whole();
            if (position == 0) {
                fields["position"].refuse("1 for the first tick, or -1 for the last");
            }
            add(ExpectTick{ticks, frame, fields["group"].choice<Step>(),
                           fields["dt"].number(Sign::NotNegative, Quantity::Time), position});
        }
        if (scenario.expectations.size() == claims_before) {
            fields.report_missing("this expectation checks nothing",
                                  "add frame, frames, count, never, max_per_frame, group, dt, "
                                  "position, enabled or interval");
        }
    }

    void read_actors(const Value& value) {
        fields.allow_only("actors alive frame", "an 'actors' expectation");
        add(ExpectState{.subject = subject(value, Wanted::Actor),
                        .frame = fields["frame"].frame(),
                        .alive = fields.require("alive").whole(0)});
    }

    void read_mesh(const Value& value) {
        const Subject meshes = subject(value, Wanted::Mesh);
        const std::size_t claims_before = scenario.expectations.size();
        std::string keys = "mesh";
        for (const MeshList list : all_of_enum<MeshList>()) {
            keys += fmt::format(" {}", word_for(list));
            const Value wanted = fields[word_for(list)];
            if (wanted.is(YamlNode::Kind::Scalar)) {
                add(ExpectMesh{meshes, list, std::size_t{wanted.count().value_or(0)}});
            } else if (wanted) {
                add(ExpectMesh{meshes, list, sorted_without_repeats(read_instance_ids(wanted))});
            }
        }
        fields.allow_only(keys, "a 'mesh' expectation");
        if (scenario.expectations.size() == claims_before) {
            fields.report_missing("this expectation checks nothing",
                                  fmt::format("add one of {}", listed(kWords<MeshList>)));
        }
    }
};

}  // namespace

void read_expectations(const Value& list, Scenario& scenario, Resolver& resolver) {
    for (const Value& item : list.items()) {
        const Fields fields(item, Section::Expectation);
        ExpectationReader reader{fields, scenario, resolver};
        const std::optional<Value> form = fields.one_of({"order", "tick", "actors", "mesh"});
        if (!form) {
            continue;
        }
        if (form->key() == "order") {
            reader.read_order(*form);
        } else if (form->key() == "tick") {
            reader.read_tick(*form);
        } else if (form->key() == "actors") {
            reader.read_actors(*form);
        } else {
            reader.read_mesh(*form);
        }
    }
}

}  // namespace ticksim
