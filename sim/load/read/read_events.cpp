#include "sim/load/read/read_events.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/load/read/read_action.hpp"
#include "sim/load/read/read_event_timing.hpp"
#include "sim/load/values/variants.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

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
        case TargetKind::Mesh:
            return ReferenceKind::Mesh;
    }
    return ReferenceKind::TickFunction;
}

// The references under an action's `depends_on`, `parent` or `controller`.
std::vector<Reference> read_prerequisites(const Fields& fields, const PrerequisiteKey& key) {
    if (key.name.empty()) {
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
    const bool names_sibling = spec.prerequisite.kind == TargetKind::Component &&
                               !prerequisites.empty() &&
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
        enforce(limits::kEvents, scenario.events.size() + 1, event.place);
        scenario.events.add(std::move(event));
    }
    resolver.set_event(std::nullopt);
}

}  // namespace ticksim
