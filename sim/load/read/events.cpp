#include "sim/load/read/events.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/keys/action_names.hpp"
#include "sim/load/keys/key_table.hpp"
#include "sim/load/read/instances.hpp"
#include "sim/load/values/time.hpp"
#include "sim/load/values/value.hpp"
#include "sim/load/values/variants.hpp"
#include "sim/model/event.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {
namespace key_table {

constexpr auto kCommonEventKeys = std::to_array<KeySpec>({
    required(choice(kWords<Action>, {"do", ValueShape::Word, "What happens."}, kActionAliases)),
    {"frame", ValueShape::FrameOrTime, "The frame in which it happens, or first happens."},
    {"time", ValueShape::Time,
     "In place of frame: it happens in the first frame that starts then or later."},
    {"every", ValueShape::FrameOrTime, "Repeats it each so many frames, or each so long."},
    {"until", ValueShape::FrameOrTime, "The last frame, or time, at which it may repeat."},
    {"for", ValueShape::FrameOrTime,
     "Of pause, set_time_dilation or disable_tick: undoes it after so long."},
    list({"variants", ValueShape::Text, "It happens only in these variants."}),
    list({"by", ValueShape::Text,
          "The ticks inside which it happens; without this, before the frame."}),
    list({"target", ValueShape::Text, "What it is done to."}),
    {"value", ValueShape::Scalar,
     "What a set_ action sets, or the bool of a call such as SetActorTickEnabled."},
    {"restart", ValueShape::Boolean,
     "Of set_interval: also restarts a running cooldown. Of play_timeline: plays all of it."},
    {"reverse", ValueShape::Boolean, "Of play_timeline: plays it backwards."},
    list({"depends_on", ValueShape::Text, "The prerequisites to add or remove.", "Prerequisites"}),
    {"parent", ValueShape::Text, "Of attach: the component to attach to, or a sibling's name."},
    {"controller", ValueShape::Text, "Of possess: the actor that takes control of the target."},
    {"base", ValueShape::Text, "Of set_base: the component to stand on; without it, none."},
    {"class", ValueShape::Class, "Of spawn, in place of target: the class of the new actors."},
    {"name", ValueShape::Text, "Of a spawn from a class: the new actors are Name_0 and up."},
    {"count", ValueShape::Whole, "How many to spawn or to add."},
});

constexpr auto kEventKeys = joined(kCommonEventKeys, kMeshEventKeys);

}  // namespace key_table

constinit const Section Section::Event{"event", key_table::kEventKeys};

namespace {

// An event's `do` as it is typed, in the form that names are compared in.
std::string folded_call(const Value& action) {
    return action.is(YamlNode::Kind::Scalar) ? fold_word(*action.text()) : "";
}

bool is_call_among(std::string_view names, std::string_view folded) {
    bool found = false;
    for_each_name(names,
                  [&](std::string_view name) { found = found || fold_word(name) == folded; });
    return found;
}

template <class Calls>
const typename Calls::value_type* find_call(const Calls& calls, std::string_view folded) {
    const auto found = std::ranges::find_if(
        calls, [&](const auto& call) { return is_call_among(call.names, folded); });
    return found == calls.end() ? nullptr : &*found;
}

// The keys of every event, and those that the action's row in kActions adds.
std::vector<std::string_view> keys_of_action(const ActionSpec& spec, bool takes_value) {
    std::vector<std::string_view> keys{"do",
                                       "frame",
                                       "time",
                                       "every",
                                       "until",
                                       "by",
                                       "variants",
                                       spec.target == TargetKind::None ? "" : "target",
                                       takes_value ? "value" : "",
                                       spec.prerequisite.name};
    std::ranges::copy(spec.other_keys, std::back_inserter(keys));
    if (spec.target == TargetKind::Mesh) {
        keys.emplace_back("count");
        std::ranges::copy(key_names(key_table::kMeshEventKeys), std::back_inserter(keys));
    }
    std::erase(keys, "");
    return keys;
}

EventValue read_event_value(const Fields& fields, ValueKind kind) {
    switch (kind) {
        case ValueKind::None:
            break;
        case ValueKind::Boolean:
            return fields.require("value").boolean().value_or(false);
        case ValueKind::Seconds:
            return fields.require("value").seconds().value_or(Seconds{});
        case ValueKind::Dilation:
            // The global one is clamped, so any number has a meaning.
            return read_dilation(fields.require("value"),
                                 fields["target"] ? Sign::NotNegative : Sign::Any)
                .value_or(Dilation{});
        case ValueKind::Group:
            return read_group(fields.require("value")).value_or(TickGroup{});
    }
    return {};
}

// Reads a `do` that is not spelt as an action's own name. Sets `takes_bool` for a SwitchCall.
std::optional<Action> read_engine_call(const Fields& fields, Event& event, bool& takes_bool) {
    const Value typed = fields["do"];
    const std::string folded = folded_call(typed);
    if (const UnmodelledCall* call = find_call(kUnmodelledCalls, folded)) {
        typed.error(fmt::format("ticksim does not model {}", *typed.text()),
                    std::string(call->nearest));
        return std::nullopt;
    }
    if (const SwitchCall* call = find_call(kSwitchCalls, folded)) {
        takes_bool = true;
        const Value value = fields.require(
            "value", fmt::format("{} takes true or false; or write 'do: {}' or 'do: {}'",
                                 *typed.text(), word_for(call->if_true), word_for(call->if_false)));
        return value.boolean().value_or(true) ? call->if_true : call->if_false;
    }
    if (const GuessedCall* call = find_call(kGuessedCalls, folded)) {
        typed.error(fmt::format("'do' cannot be {}", in_quotes(*typed.text())),
                    fmt::format("did you mean '{}'?", word_for(call->action)));
        return std::nullopt;
    }
    if (const PresetCall* call = find_call(kPresetCalls, folded)) {
        event.restart = call->restart;
        event.reverse = call->reverse;
    }
    return typed.choice<Action>(kActionAliases);
}

// Reads an event's `do`, under any of its names, and the keys that go with that action, but for
// its references. Says whether there is such an action.
bool read_action(const Fields& fields, Event& event) {
    const Value typed = fields["do"];
    bool takes_bool = false;
    std::optional<Action> action =
        typed.is(YamlNode::Kind::Scalar) ? from_word<Action>(*typed.text()) : std::nullopt;
    if (!action) {
        action = read_engine_call(fields, event, takes_bool);
    }
    if (!action) {
        return false;
    }
    event.action = *action;
    const ActionSpec& spec = spec_of(*action);
    fields.allow_only(keys_of_action(spec, takes_bool || spec.value != ValueKind::None), spec.name);
    event.value = read_event_value(fields, spec.value);
    if (spec.target == TargetKind::Mesh) {
        read_mesh_arguments(fields, event);
    } else if (*action == Action::SetInterval || *action == Action::PlayTimeline) {
        event.restart = fields["restart"].boolean().value_or(event.restart);
        event.reverse = fields["reverse"].boolean().value_or(event.reverse);
    } else if (*action == Action::Spawn) {
        event.spawn_count = fields["count"].count(1).value_or(event.spawn_count);
    }
    return true;
}

// Reports a call that does not fit its target, such as SetTimerForNextTick on a timer with a rate.
void check_call_fits_targets(const Fields& fields, const Event& event, const Scenario& scenario) {
    const std::string call = folded_call(fields["do"]);
    const bool is_next_tick = call.find("nexttick") != npos;
    if (!is_next_tick && !call.starts_with("retriggerable")) {
        return;
    }
    const auto missing_key = [&](const ObjectDeclaration& target) -> std::string_view {
        if (target.kind == ObjectKind::Timer) {
            return target.timer.next_tick ? "" : "next_tick: true";
        }
        if (is_next_tick) {
            return target.delay.duration == Seconds{0} ? "" : "duration: 0";
        }
        return target.delay.retriggerable ? "" : "retriggerable: true";
    };
    for (const Binding& binding : event.bindings) {
        for (const Match target : scenario.matches[binding.targets]) {
            if (const std::string_view key = missing_key(scenario.ticks[target.id]); !key.empty()) {
                fields["do"].error(
                    fmt::format("{} does not fit {}", *fields["do"].text(),
                                scenario.names[target.id]),
                    fmt::format("declare it with '{}' ({}), or write 'do: {}'", key,
                                scenario.source.describe_line(scenario.ticks[target.id].place),
                                word_for(event.action)));
                return;
            }
        }
    }
}

void check_targets_can_stand(const Fields& fields, const Event& event, const Scenario& scenario) {
    for (const Binding& binding : event.bindings) {
        for (const Match target : scenario.matches[binding.targets]) {
            if (!target.by_pattern && !fields["do"].document().has_unknown_class &&
                !character_movement_of(scenario, *scenario.ticks[target.id].actor)) {
                fields["target"].error(
                    fmt::format("{} has no character movement, so it cannot have a base",
                                scenario.names[target.id]),
                    "give it 'class: Character'; anything else follows a platform by 'do: attach'");
                return;
            }
        }
    }
}

// Beside `time`, a bare number could be meant as frames or as seconds.
std::optional<FramesOrTime> read_event_length(const Fields& fields, std::string_view key,
                                              FrameNumber least = 1) {
    const Value value = fields[key];
    const bool is_bare =
        value.is(YamlNode::Kind::Scalar) && parse_number(value.node().text(), Units::None).value;
    if (fields["time"] && is_bare) {
        value.error(
            fmt::format("beside 'time', '{}' needs a unit", key),
            fmt::format(
                "write '{}: {}s' for seconds; to count frames, give 'frame' in place of 'time'",
                key, value.node().text()));
        return std::nullopt;
    }
    return read_frames_or_time(value, least);
}

// When the event first happens. It is the start of its frame, unless a time is written.
RealTime read_first_moment(const Fields& fields, const FrameClock& clock, Event& event) {
    const std::optional<FrameNumber> frame = read_moment(fields);
    event.frames.from = frame.value_or(1);
    const Value written = fields["time"] ? fields["time"] : fields["frame"];
    if (frame && (fields["time"] || has_time_unit(written.node().text()))) {
        return read_real_time(written).value_or(RealTime{});
    }
    return clock.start_of(event.frames.from);
}

void read_until(const Fields& fields, const FrameClock& clock, RealTime first, Event& event) {
    const Value until = fields["until"];
    const std::optional<FramesOrTime> last = read_event_length(fields, "until", 0);
    if (!last) {
        return;
    }
    const RealTime* time = std::get_if<RealTime>(&*last);
    if (time == nullptr) {
        event.frames.to = until.frame(event.frames.from).value_or(kLastPossibleFrame);
    } else if (*time + kTimeTolerance < first) {
        until.refuse(fmt::format("{} or later, when the event first happens", describe(first)));
    } else if (event.repeat_in_time) {
        event.repeat_in_time->last = *time;
        event.frames.to = std::max(event.frames.from, clock.frame_at(*time + kTimeTolerance));
    } else {
        // The last frame that starts no later than that.
        const FrameNumber frame = clock.frame_at(*time);
        event.frames.to = std::max(
            event.frames.from, clock.start_of(frame) > *time + kTimeTolerance ? frame - 1 : frame);
    }
}

// An event's `frame` or `time`, `every`, `until` and `for`.
void read_event_timing(const Fields& fields, Event& event) {
    const bool has_moment = fields["frame"] || fields["time"];
    if (!has_moment && !fields["by"] && !fields["every"]) {
        fields.report_missing("this event needs 'frame', 'time', 'every' or 'by'",
                              "'frame' or 'time' says when it happens, and 'by' inside whose tick");
    }
    const Value until = fields["until"];
    const FrameClock& clock = until.document().timeline.clock;
    const RealTime first = read_first_moment(fields, clock, event);
    const FramesOrTime every = read_event_length(fields, "every").value_or(FrameNumber{1});
    if (const auto* period = std::get_if<RealTime>(&every)) {
        event.repeat_in_time = RepeatInTime{first, *period};
    } else {
        event.every = std::get<FrameNumber>(every);
    }
    read_until(fields, clock, first, event);
    event.undo_after = read_event_length(fields, "for");
    if (has_moment && !fields["every"]) {
        event.frames.to = event.frames.from;
        if (until) {
            until.document().findings.add(
                {FindingCode::SettingWithoutEffect, until.key_place(),
                 "'until' has no effect: the event happens in one frame only",
                 fields["time"] ? "add 'every' to repeat it, or write 'for' to undo it later"
                                : "add 'every: 1' to repeat it"});
        }
    }
}

ReferenceKind wanted_for(TargetKind kind) {
    switch (kind) {
        case TargetKind::None:
        case TargetKind::TickFunction:
            break;
        case TargetKind::ActorOrWorld:
        case TargetKind::Actor:
            return ReferenceKind::Actor;
        case TargetKind::Component:
            return ReferenceKind::Component;
        case TargetKind::Timer:
            return ReferenceKind::Timer;
        case TargetKind::Delay:
            return ReferenceKind::Delay;
        case TargetKind::Timeline:
            return ReferenceKind::Timeline;
        case TargetKind::Mesh:
            return ReferenceKind::Mesh;
    }
    return ReferenceKind::TickFunction;
}

// The references under an action's `depends_on`, `parent` or `controller`.
std::vector<Reference> read_prerequisites(const Fields& fields, const PrerequisiteKey& key) {
    if (key.name.empty() || (key.is_optional && !fields[key.name])) {
        return {};
    }
    const Value value = fields.require(key.name);
    if (key.kind == TargetKind::TickFunction) {
        return read_some_references(value);
    }
    const std::optional<Reference> one = read_single_reference(value);
    return one ? std::vector{*one} : std::vector<Reference>{};
}

// For `parent: Mesh`: the component of that name in the actor of each target, in the targets'
// order.
Slice<Match> keep_siblings(const Reference& name, Slice<Match> targets, Scenario& scenario,
                           Resolver& resolver) {
    std::vector<Match> siblings;
    const std::optional<ActorId> class_actor = resolver.class_actor();
    resolver.set_class_actor(std::nullopt);
    for (const Match target : scenario.matches[targets]) {
        const std::span<const Match> found =
            resolver.resolve({"self." + name.text, name.place}, ReferenceKind::Component,
                             scenario.ticks[target.id].actor);
        siblings.insert(siblings.end(), found.begin(), found.end());
    }
    resolver.set_class_actor(class_actor);
    return scenario.matches.add(siblings);
}

void bind_to_class(const Fields& fields, Scenario& scenario, Event& event) {
    fields.one_of({"target", "class"});
    event.spawn_count = fields["count"] ? event.spawn_count : 1;
    event.bindings.emplace_back();
    const std::string stem =
        ascii_lower((fields["name"] ? fields["name"] : fields["class"]).text().value_or(""));
    for (const SpawnedClassId id : scenario.spawned_classes.ids()) {
        if (ascii_lower(scenario.spawned_classes[id].stem) == stem) {
            event.class_to_spawn = id;
        }
    }
}

// Resolves the event's references: once, or for each match of `by` if they hold `self` or `#`.
void bind(const Fields& fields, Scenario& scenario, Resolver& resolver, Event& event,
          LimitCounter& edges) {
    if (event.action == Action::Spawn && fields["class"]) {
        bind_to_class(fields, scenario, event);
        return;
    }
    if (event.action == Action::Spawn && fields["name"]) {
        fields["name"].error("'name' goes with 'class'",
                             "the actors of a pool have their names already");
    }
    const ActionSpec& spec = spec_of(event.action);
    const std::vector<Reference> targets = read_some_references(
        spec.target > TargetKind::ActorOrWorld ? fields.require("target") : fields["target"]);
    const std::vector<Reference> prerequisites = read_prerequisites(fields, spec.prerequisite);
    const bool names_sibling = event.action == Action::Attach && !prerequisites.empty() &&
                               prerequisites.front().text.find('.') == npos;
    const bool is_per_actor = std::ranges::any_of(targets, is_relative) ||
                              std::ranges::any_of(prerequisites, is_relative);
    const auto bind_for = [&](std::optional<ActorId> self) {
        Binding binding{.targets = resolver.keep(targets, wanted_for(spec.target), self),
                        .is_one_for_each = names_sibling};
        binding.depends_on =
            names_sibling
                ? keep_siblings(prerequisites.front(), binding.targets, scenario, resolver)
                : resolver.keep(prerequisites, wanted_for(spec.prerequisite.kind), self);
        edges.spend(
            std::uint64_t{binding.targets.count} * (names_sibling ? 1 : binding.depends_on.count),
            event.place);
        event.bindings.push_back(binding);
    };
    if (!is_per_actor || !event.by) {
        bind_for(std::nullopt);
        return;
    }
    // By index, because each binding grows the pool that `by` lies in.
    for (std::size_t i = 0; i < event.by->count; ++i) {
        bind_for(scenario.ticks[scenario.matches[*event.by][i].id].actor);
    }
}

}  // namespace

void read_events(const Value& list, Scenario& scenario, Resolver& resolver) {
    LimitCounter added_edges{limits::kEdges};
    added_edges.spend(scenario.edges.size(), list.place());
    for (const Value& item : list.items()) {
        const Fields fields(item, Section::Event);
        Event event{.place = fields.place(), .owner = resolver.class_actor()};
        if (!is_for_loaded_variant(fields["variants"])) {
            continue;
        }
        resolver.set_event(event.place);
        read_event_timing(fields, event);
        if (fields["by"]) {
            event.by =
                resolver.keep_distinct(read_some_references(fields["by"]), ReferenceKind::Trigger);
        }
        if (!read_action(fields, event)) {
            continue;
        }
        LimitCounter other_edges{limits::kEdges};
        bind(fields, scenario, resolver, event,
             event.action == Action::AddDependency ? added_edges : other_edges);
        check_call_fits_targets(fields, event, scenario);
        if (event.action == Action::SetBase) {
            check_targets_can_stand(fields, event, scenario);
        }
        enforce(limits::kEvents, scenario.events.size() + 1, event.place);
        scenario.events.add(std::move(event));
    }
    resolver.set_event(std::nullopt);
}

}  // namespace ticksim
