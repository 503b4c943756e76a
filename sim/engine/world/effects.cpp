#include "sim/engine/world/effects.hpp"

#include <stdexcept>

namespace ticksim {
namespace {

std::optional<Ignored> unless(bool changed) {
    return changed ? std::nullopt : std::optional(Ignored::NoChange);
}

}  // namespace

std::optional<Ignored> Effects::on_world(const Event& event) const {
    if (event.action == Action::SetTimeDilation) {
        return unless(time.set_dilation(std::get<Dilation>(event.value), event.place));
    }
    return unless(time.set_paused(event.action == Action::Pause));
}

std::optional<Ignored> Effects::on_target(const Event& event, TickId target, Frame& frame) const {
    const TickDeclaration& declaration = scenario.ticks[target];
    switch (event.action) {
        case Action::SetTimeDilation:
            return unless(actors.set_dilation(*declaration.actor, std::get<Dilation>(event.value)));
        case Action::EnableTick:
            if (scheduler.registry()[target].state == TickState::Unregistered) {
                return Ignored::CannotTick;
            }
            return unless(scheduler.enable(target));
        case Action::DisableTick:
            return unless(scheduler.disable(target));
        case Action::SetInterval:
            return unless(
                scheduler.set_interval(target, std::get<Seconds>(event.value), event.restart));
        case Action::SetGroup:
            return unless(scheduler.set_group(target, std::get<TickGroup>(event.value)));
        case Action::SetTickWhenPaused:
            return unless(scheduler.set_when_paused(target, std::get<bool>(event.value)));
        case Action::SetHighPriority:
            return unless(scheduler.set_high_priority(target, std::get<bool>(event.value)));
        case Action::Spawn:
            actors.begin_play(*declaration.actor);
            return std::nullopt;
        case Action::Destroy:
            actors.destroy(*declaration.actor);
            return std::nullopt;
        case Action::StartTimer:
            timers.start(target, declaration.timer);
            return std::nullopt;
        case Action::ClearTimer:
            return unless(timers.clear(target));
        case Action::DestroyInstances:
            meshes.destroy_instances(*declaration.mesh, event, frame);
            return std::nullopt;
        case Action::AddInstances:
            meshes.add_instances(*declaration.mesh, event);
            return unless(instance_count(event.instances.placement) > 0);
        case Action::Pause:
        case Action::Resume:
        case Action::AddDependency:
        case Action::RemoveDependency:
            break;
    }
    throw std::logic_error("this action has no single target");
}

std::optional<Ignored> Effects::on_edge(const Event& event, TickId target,
                                        TickId prerequisite) const {
    if (event.action == Action::RemoveDependency) {
        return unless(scheduler.remove_prerequisite(target, prerequisite));
    }
    if (!can_link(scenario, target, prerequisite)) {
        return Ignored::CannotTick;
    }
    return unless(
        scheduler.add_prerequisite(target, {prerequisite, event.place, EdgeCause::Event}));
}

}  // namespace ticksim
