#include "sim/engine/world/effects.hpp"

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
            return ignored_unless(scheduler.registry().disable(target));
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
        case Action::DestroyInstances:
        case Action::RestoreInstances:
        case Action::ClearInstances:
        case Action::AddInstances:
            return meshes.apply(*declared().mesh, event, frame);
    }
    return std::nullopt;
}

}  // namespace ticksim
