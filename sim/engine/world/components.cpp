#include "sim/engine/world/components.hpp"

#include "sim/model/spawning.hpp"

namespace ticksim {

bool Components::is_active(ObjectId component) const {
    const auto found = active_.find(component);
    return found == active_.end() ? scenario_.ticks[component].starts_active : found->second;
}

std::optional<Ignored> Components::set_active(ObjectId component, bool active) {
    if (is_active(component) == active) {
        recorder_.change_if(!active, ChangeKind::DeactivateIgnored, component);
        return Ignored::NoChange;
    }
    active_[component] = active;
    recorder_.change(active ? ChangeKind::Activated : ChangeKind::Deactivated, component);
    if (active) {
        scheduler_.registry().enable(component);
    } else {
        scheduler_.registry().disable(component);
    }
    return std::nullopt;
}

std::optional<ObjectId>& Components::parent_of(ObjectId id) {
    const ObjectDeclaration& declared = scenario_.ticks[id];
    return parents_
        .try_emplace(id, declared.kind == ObjectKind::Actor
                             ? scenario_.actors[*declared.actor].controller
                             : declared.attach_parent)
        .first->second;
}

void Components::forget_parents(const IdVector<ObjectId, bool>& is_gone) {
    for (auto& [child, parent] : parents_) {
        if (!parent || !is_gone[*parent]) {
            continue;
        }
        const ObjectId stand_in = template_of(scenario_, *parent);
        const ObjectDeclaration& declared = scenario_.ticks[child];
        scheduler_.all_prerequisites().replace(child, *parent, stand_in);
        if (const auto movement = scenario_.actors[*declared.actor].pawn_movement;
            movement && declared.kind == ObjectKind::Actor) {
            scheduler_.all_prerequisites().replace(*movement, *parent, stand_in);
        }
        parent = stand_in;
    }
}

std::optional<Ignored> Components::attach(ObjectId component, ObjectId parent, SourceOffset place) {
    if (parent_of(component) == parent) {
        return Ignored::NoChange;
    }
    detach(component);
    parent_of(component) = parent;
    scheduler_.add_prerequisite(component, {parent, place, EdgeCause::Attachment});
    return std::nullopt;
}

std::optional<Ignored> Components::detach(ObjectId component) {
    const std::optional<ObjectId> parent = std::exchange(parent_of(component), std::nullopt);
    if (parent) {
        scheduler_.remove_prerequisite(component, *parent);
    }
    return ignored_unless(parent.has_value());
}

std::optional<Ignored> Components::possess(ObjectId pawn, ObjectId controller, SourceOffset place) {
    unpossess(pawn);
    parent_of(pawn) = controller;
    const ActorDeclaration& actor = scenario_.actors[*scenario_.ticks[pawn].actor];
    const Edge edge{controller, place, EdgeCause::Controller};
    if (actor.pawn_movement) {
        scheduler_.add_prerequisite(*actor.pawn_movement, edge);
    }
    if (waits_for_controller_itself(actor, scheduler_.prerequisites(pawn))) {
        scheduler_.add_prerequisite(pawn, edge);
    }
    return std::nullopt;
}

std::optional<Ignored> Components::unpossess(ObjectId pawn) {
    const std::optional<ObjectId> controller = std::exchange(parent_of(pawn), std::nullopt);
    if (!controller) {
        return Ignored::NoChange;
    }
    if (const auto movement = scenario_.actors[*scenario_.ticks[pawn].actor].pawn_movement) {
        scheduler_.remove_prerequisite(*movement, *controller);
    }
    scheduler_.remove_prerequisite(pawn, *controller);
    return std::nullopt;
}

}  // namespace ticksim
