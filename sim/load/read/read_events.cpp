#include "sim/load/read/read_events.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/load/read/read_instances.hpp"
#include "sim/load/read/read_values.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/warnings.hpp"

namespace ticksim {
namespace {

struct ActionSpec {
    std::optional<Wanted> target;
    std::string_view other_keys;
};

ActionSpec spec_of(Action action) {
    switch (action) {
        case Action::Pause:
        case Action::Resume:
            return {std::nullopt, ""};
        case Action::SetTimeDilation:
            return {Wanted::Actor, "value"};
        case Action::EnableTick:
        case Action::DisableTick:
            return {Wanted::TickFunction, ""};
        case Action::SetInterval:
            return {Wanted::TickFunction, "value restart"};
        case Action::SetGroup:
        case Action::SetTickWhenPaused:
        case Action::SetHighPriority:
            return {Wanted::TickFunction, "value"};
        case Action::AddDependency:
        case Action::RemoveDependency:
            return {Wanted::TickFunction, "depends_on"};
        case Action::Spawn:
            return {Wanted::Actor, "count"};
        case Action::Destroy:
            return {Wanted::Actor, ""};
        case Action::StartTimer:
        case Action::ClearTimer:
            return {Wanted::Timer, ""};
        case Action::DestroyInstances:
            return {Wanted::Mesh, "indices ids sphere box delay_frames immediate"};
        case Action::AddInstances:
            break;
    }
    return {Wanted::Mesh, "count at"};
}

void read_timing(const Fields& fields, Event& event) {
    if (!fields["frame"] && !fields["by"]) {
        fields.report_missing("this event needs 'frame', 'by' or both",
                              "'frame' says when it happens, and 'by' inside whose tick");
    }
    event.frames.from = fields["frame"].frame().value_or(1);
    event.every = fields["every"].frame().value_or(1);
    const Value until = fields["until"];
    event.frames.to = until.frame(event.frames.from).value_or(kLastPossibleFrame);
    if (fields["frame"] && !fields["every"]) {
        event.frames.to = event.frames.from;
        if (until) {
            until.document().diagnostics.warn(
                Warning::SettingWithoutEffect, until.key_place(),
                "'until' has no effect: the event happens in one frame only",
                "add 'every: 1' to repeat it");
        }
    }
}

void read_arguments(const Fields& fields, Event& event) {
    switch (event.action) {
        case Action::SetTimeDilation:
            // The global one is clamped, so any number has a meaning.
            event.value = read_dilation(fields.require("value"),
                                        fields["target"] ? Sign::NotNegative : Sign::Any)
                              .value_or(Dilation{});
            break;
        case Action::SetInterval:
            event.value = fields.require("value").seconds().value_or(Seconds{});
            event.restart = fields["restart"].boolean().value_or(false);
            break;
        case Action::SetGroup:
            event.value = read_group(fields.require("value")).value_or(TickGroup{});
            break;
        case Action::SetTickWhenPaused:
        case Action::SetHighPriority:
            event.value = fields.require("value").boolean().value_or(false);
            break;
        case Action::AddDependency:
        case Action::RemoveDependency:
            fields.require("depends_on");
            break;
        case Action::Spawn:
            event.spawn_count = fields["count"].count(1).value_or(event.spawn_count);
            break;
        case Action::DestroyInstances:
            read_removal(fields, event);
            break;
        case Action::AddInstances:
            if (const auto placement = fields.one_of({"count", "at"})) {
                event.instances.placement = read_placement(*placement);
            }
            break;
        default:
            break;
    }
}

void bind(const Fields& fields, Wanted wanted, const Scenario& scenario, Resolver& resolver,
          Event& event, Budget& edges) {
    const std::vector<Reference> targets = read_some_references(fields["target"]);
    const std::vector<Reference> depends_on = read_some_references(fields["depends_on"]);
    const bool is_per_actor =
        std::ranges::any_of(targets, is_relative) || std::ranges::any_of(depends_on, is_relative);
    const auto bind_for = [&](std::optional<ActorId> self) {
        const Binding binding{resolver.keep(targets, wanted, self),
                              resolver.keep(depends_on, Wanted::TickFunction, self)};
        edges.spend(std::uint64_t{binding.targets.count} * binding.depends_on.count, event.place);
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
    Budget added_edges{limits::kEdges};
    added_edges.spend(scenario.edges.size(), list.place());
    for (const Value& item : list.items()) {
        const Fields fields(item, Section::Event);
        Event event{.place = fields.place()};
        read_timing(fields, event);
        if (fields["by"]) {
            event.by = resolver.keep_distinct(read_some_references(fields["by"]), Wanted::AnyTick);
        }
        const std::optional<Action> action = fields["do"].choice<Action>();
        if (!action) {
            continue;
        }
        event.action = *action;
        const ActionSpec spec = spec_of(*action);
        fields.allow_only(fmt::format("do frame every until by {}{}", spec.target ? "target " : "",
                                      spec.other_keys),
                          word_for(*action));
        if (spec.target && *action != Action::SetTimeDilation) {
            fields.require("target");
        }
        read_arguments(fields, event);
        Budget removed_edges{limits::kEdges};
        bind(fields, spec.target.value_or(Wanted::AnyTick), scenario, resolver, event,
             *action == Action::AddDependency ? added_edges : removed_edges);
        scenario.events.add(std::move(event));
    }
}

}  // namespace ticksim
