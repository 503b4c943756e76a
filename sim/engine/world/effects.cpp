#include "sim/engine/world/effects.hpp"

#include <algorithm>
#include <cassert>

namespace ticksim {

std::optional<Ignored> Effects::apply(const Event& event, const EventRecord& record,
                                      Frame& frame) const {
    const ObjectId target = record.target.value_or(ObjectId{});
    const ObjectId prerequisite = record.depends_on.value_or(ObjectId{});
    const auto declared = [&]() -> const ObjectDeclaration& { return scenario.ticks[target]; };
    const EventValue& value = record.value;
    // No default, so that the compiler flags an action that is missing.
    switch (record.action) {
        case Action::Pause:
        case Action::Resume:
            return ignored_unless(time.set_paused(record.action == Action::Pause));
        case Action::SetTimeDilation:
            return ignored_unless(
                record.target ? actors.set_dilation(*declared().actor, std::get<Dilation>(value))
                              : time.set_dilation(std::get<Dilation>(value), event.place));
        case Action::EnableTick:
            return scheduler.registry()[target].can_register()
                       ? ignored_unless(scheduler.registry().enable(target))
                       : Ignored::CannotTick;
        case Action::DisableTick:
            return ignored_unless(scheduler.disable(target));
        case Action::SetInterval:
            return ignored_unless(
                scheduler.set_interval(target, std::get<Seconds>(value), record.restart));
        case Action::SetGroup:
            return ignored_unless(scheduler.set_group(target, std::get<TickGroup>(value)));
        case Action::SetEndGroup:
            return ignored_unless(scheduler.set_end_group(target, std::get<TickGroup>(value)));
        case Action::SetTickWhenPaused:
            return ignored_unless(scheduler.set_when_paused(target, std::get<bool>(value)));
        case Action::SetHighPriority:
            return ignored_unless(scheduler.set_high_priority(target, std::get<bool>(value)));
        case Action::AddDependency:
            return scheduler.add_prerequisite(target,
                                              {prerequisite, event.place, EdgeCause::Event});
        case Action::RemoveDependency:
            return ignored_unless(scheduler.remove_prerequisite(target, prerequisite));
        case Action::Spawn:
            actors.create(*declared().actor);
            components.note_spawned(target);
            actors.begin_play(*declared().actor);
            break;
        case Action::Destroy:
            actors.destroy(*declared().actor);
            break;
        case Action::StartTimer:
            timers.start(target, declared().timer);
            break;
        case Action::ClearTimer:
            return ignored_unless(timers.clear(target));
        case Action::PauseTimer:
            return ignored_unless(timers.pause(target));
        case Action::ResumeTimer:
            return ignored_unless(timers.resume(target));
        case Action::StartDelay:
            return ignored_unless(delays.start(target));
        case Action::Activate:
        case Action::Deactivate:
            return components.set_active(target, record.action == Action::Activate);
        case Action::Attach:
            return components.attach(target, prerequisite, event.place);
        case Action::Detach:
            return components.detach(target);
        case Action::Possess:
            return components.possess(target, prerequisite, event.place);
        case Action::Unpossess:
            return components.unpossess(target);
        case Action::SetBase:
            return components.set_base(target, record.depends_on, event.place);
        case Action::PlayTimeline:
            return ignored_unless(timelines.play(target, record.reverse, record.restart));
        case Action::StopTimeline:
            return ignored_unless(timelines.stop(target));
        case Action::DestroyInstances:
        case Action::RestoreInstances:
        case Action::ClearInstances:
        case Action::AddInstances:
            return meshes.apply(*declared().mesh, event, frame);
    }
    return std::nullopt;
}

std::optional<EventRecord> TimedUndo::undo_of(const EventRecord& record) const {
    if (record.action == Action::SetTimeDilation) {
        return EventRecord{.action = Action::SetTimeDilation,
                           .target = record.target,
                           .value = record.target ? effects_.actors.dilation_of(*record.target)
                                                  : effects_.time.dilation()};
    }
    if (record.action == Action::Pause) {
        return effects_.time.is_paused() ? std::nullopt
                                         : std::optional(EventRecord{.action = Action::Resume});
    }
    assert(record.action == Action::DisableTick);
    return effects_.scheduler.registry()[*record.target].is_enabled()
               ? std::optional(EventRecord{.action = Action::EnableTick, .target = record.target})
               : std::nullopt;
}

TimedUndo::Setting TimedUndo::setting_of(const EventRecord& record) const {
    const Scenario& scenario = effects_.scenario;
    return {record.action, record.target,
            record.target ? scenario.actors[*scenario.ticks[*record.target].actor].number
                          : std::nullopt};
}

void TimedUndo::remember(const Event& event, const EventRecord& record, FrameNumber first_frame) {
    running_.spend(1, event.place);
    const Setting setting = setting_of(record);
    if (Overlap& overlap = overlaps_[setting]; overlap.running++ == 0) {
        overlap.undo = undo_of(record);
    }
    const FrameNumber end = effects_.scenario.clock.frame_after(first_frame, *event.undo_after);
    endings_.emplace(std::max(end, first_frame + 1), std::pair(setting, *record.event));
}

std::vector<EventRecord> TimedUndo::take_due(FrameNumber frame) {
    std::vector<EventRecord> due;
    for (; !endings_.empty() && endings_.begin()->first == frame;
         endings_.erase(endings_.begin())) {
        running_.refund(1);
        const auto [setting, event] = endings_.begin()->second;
        const auto overlap = overlaps_.find(setting);
        if (--overlap->second.running > 0) {
            continue;
        }
        const auto [action, target, number] = setting;
        const bool applies = target
                                 ? effects_.actors.is_alive(*target) &&
                                       setting_of({.action = action, .target = target}) == setting
                                 : action != Action::Pause || !effects_.time.is_in_declared_pause();
        if (overlap->second.undo && applies) {
            due.push_back(*overlap->second.undo);
            due.back().event = event;
        }
        overlaps_.erase(overlap);
    }
    return due;
}

}  // namespace ticksim
