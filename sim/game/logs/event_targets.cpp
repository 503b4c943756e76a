#include "sim/game/logs/event_targets.hpp"

#include <algorithm>
#include <map>

#include "sim/model/spawning.hpp"

namespace ticksim::enginelog {
namespace {

// What an action changes, of the things that a log shows.
enum class Changes : std::uint8_t { Nothing, Time, Presence, Group, Prerequisites };

Changes what_it_changes(const Event& event) {
    const auto has_targets = [](const Binding& binding) { return binding.targets.count > 0; };
    switch (event.action) {
        case Action::Pause:
        case Action::Resume:
            return Changes::Time;
        case Action::SetTimeDilation:  // An actor's own changes only its dt (T5).
            return std::ranges::any_of(event.bindings, has_targets) ? Changes::Nothing
                                                                    : Changes::Time;
        case Action::EnableTick:
        case Action::DisableTick:
        case Action::SetInterval:
        case Action::Spawn:
        case Action::Destroy:
        case Action::Activate:
        case Action::Deactivate:
        case Action::PlayTimeline:
        case Action::StopTimeline:
            return Changes::Presence;
        case Action::SetGroup:
        case Action::SetEndGroup:
            return Changes::Group;
        case Action::AddDependency:
        case Action::RemoveDependency:
        case Action::Attach:
        case Action::Detach:
        case Action::Possess:
        case Action::Unpossess:
        case Action::SetBase:
            return Changes::Prerequisites;
        case Action::SetTickWhenPaused:
        case Action::SetHighPriority:
        case Action::StartTimer:
        case Action::ClearTimer:
        case Action::PauseTimer:
        case Action::ResumeTimer:
        case Action::StartDelay:
        case Action::DestroyInstances:
        case Action::RestoreInstances:
        case Action::ClearInstances:
        case Action::AddInstances:
            break;
    }
    return Changes::Nothing;
}

// BeginPlay comes in mid-frame only after a spawn that does. EndPlay also follows a life span.
bool may_happen_in_mid_frame(const Scenario& scenario, const Event& event) {
    return event.by && std::ranges::any_of(scenario.matches[*event.by], [](const Match& match) {
               return match.trigger != Trigger::BeginPlay;
           });
}

void lower_to(FrameNumber& since, FrameNumber frame) { since = std::min(since, frame); }

}  // namespace

EventTargets::EventTargets(const Scenario& scenario)
    : scenario_(scenario), since_(scenario.ticks.size()) {
    for (const Event& event : scenario.events) {
        const Changes changes = what_it_changes(event);
        if (changes != Changes::Nothing && may_happen_in_mid_frame(scenario, event)) {
            lower_to(first_, event.frames.from);
        }
        shifts_time_ = shifts_time_ || (changes == Changes::Time && (event.by || event.owner));
    }
    // Two actions reach more than their targets, so the first event of each is kept.
    std::map<Action, const Event*> firsts;
    for (const Event& event : scenario.events) {
        add(event);
        const Event*& first = firsts.try_emplace(event.action, &event).first->second;
        first = event.frames.from < first->frames.from ? &event : first;
    }
    for (const ActorId id : scenario.actors.ids()) {
        const ActorDeclaration& actor = scenario.actors[id];
        if (actor.is_ai_controller && firsts.contains(Action::Destroy)) {
            add_actor(*firsts[Action::Destroy], id);
        }
        if ((actor.controller || actor.spawned_class) && firsts.contains(Action::Possess)) {
            add_actor(*firsts[Action::Possess], id);
        }
    }
    for (const ObjectId id : scenario.ticks.ids()) {
        const ObjectDeclaration& tick = scenario.ticks[id];
        const bool has_life_span =
            tick.actor && (scenario.actors[*tick.actor].life_span > Seconds{0} ||
                           scenario.actors[*tick.actor].is_ai_controller);
        if (shifts_time_ && (has_life_span || tick.stagger_frames > 0)) {
            since_[id].presence = first_;
        }
    }
}

// Once time may have shifted, the log's frames no longer line up with the scenario's.
FrameNumber EventTargets::first_frame_of(const Event& event) const {
    return shifts_time_ ? first_ : std::max(first_, event.frames.from);
}

void EventTargets::add(const Event& event) {
    if (event.class_to_spawn) {
        add_actor(event, scenario_.spawned_classes[*event.class_to_spawn].template_actor);
    }
    for (const Binding& binding : event.bindings) {
        for (const Match& target : scenario_.matches[binding.targets]) {
            if (spec_of(event.action).target == TargetKind::Actor) {
                add_actor(event, *scenario_.ticks[target.id].actor);
            } else {
                add_function(event, target.id);
                add_function(event, cloth_of(scenario_, target.id).value_or(target.id));
            }
        }
        for (const Match& prerequisite : scenario_.matches[binding.depends_on]) {
            for (const ObjectId id :
                 event.action == Action::SetBase
                     ? ticks_of_base(scenario_, prerequisite.id, [](ObjectId) { return true; })
                     : std::vector{prerequisite.id}) {
                lower_to(since_[id].dependants, first_frame_of(event));
            }
        }
    }
}

void EventTargets::add_actor(const Event& event, ActorId actor) {
    const ActorDeclaration& declared = scenario_.actors[actor];
    // Possessing reaches the pawn and its movement (T10). Spawning and destroying reach all.
    const bool reaches_all = what_it_changes(event) == Changes::Presence;
    for (const ObjectId id : declared.ticks) {
        if (reaches_all || id == declared.ticks.first || id == declared.pawn_movement) {
            add_function(event, id);
        }
    }
}

void EventTargets::add_function(const Event& event, ObjectId id) {
    const FrameNumber from = first_frame_of(event);
    Since& since = since_[id];
    const Changes changes = what_it_changes(event);
    if (changes == Changes::Presence) {
        lower_to(since.presence, from);
    } else if (changes == Changes::Group) {
        lower_to(since.group, from);
    } else if (changes == Changes::Prerequisites) {
        lower_to(since.prerequisites, from);
        lower_to(since.removals, event.action == Action::AddDependency ? kNever : from);
    }
    if (event.by && event.action == Action::Spawn) {
        lower_to(since.spawned_late, from);
    }
    if (event.by && (event.action == Action::EnableTick || event.action == Action::Activate ||
                     event.action == Action::PlayTimeline)) {
        lower_to(since.joins_late.from, from);
        since.joins_late.to =
            std::max(since.joins_late.to, shifts_time_ ? kNever : event.frames.to);
    }
}

Unsettled EventTargets::at(ObjectId id, FrameNumber frame) const {
    // The frame in which a Timeline ends goes by the frames' lengths, as an interval's phase does.
    const std::optional<TimelineSettings>& timeline = scenario_.ticks[id].timeline;
    Unsettled unsettled{.presence = timeline && !timeline->loop};
    if (frame < first_) {
        return unsettled;
    }
    for (const ObjectId declared : {id, template_of(scenario_, id)}) {
        const Since since = index_of(declared) < since_.size() ? since_[declared] : Since{};
        unsettled = {.presence = unsettled.presence || frame >= since.presence,
                     .spawned_late = unsettled.spawned_late || frame >= since.spawned_late,
                     .joins_late = unsettled.joins_late || since.joins_late.contains(frame),
                     .group = unsettled.group || frame >= since.group,
                     .prerequisites = unsettled.prerequisites || frame >= since.prerequisites,
                     .removals = unsettled.removals || frame >= since.removals,
                     .dependants = unsettled.dependants || frame >= since.dependants};
    }
    return unsettled;
}

}  // namespace ticksim::enginelog
