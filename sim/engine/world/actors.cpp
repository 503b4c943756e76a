#include "sim/engine/world/actors.hpp"

#include <cassert>

#include "sim/model/spawning.hpp"

namespace ticksim {

Actors::Actors(const Scenario& scenario, Scheduler& scheduler, Timers& timers, Delays& delays,
               Meshes& meshes, ReasonRecorder& recorder)
    : scenario_(scenario),
      scheduler_(scheduler),
      timers_(timers),
      delays_(delays),
      meshes_(meshes),
      recorder_(recorder),
      stages_(scenario.actors.size(), Stage::Unspawned),
      is_alive_(scenario.ticks.size()),
      dilations_(scenario.ticks.size()) {}

ActorLife Actors::life(ActorId actor) const {
    if (stages_[actor] == Stage::Unspawned) {
        return ActorLife::Unspawned;
    }
    return stages_[actor] == Stage::Destroyed ? ActorLife::Destroyed : ActorLife::Alive;
}

void Actors::create(ActorId id) {
    assert(stages_[id] == Stage::Unspawned);
    stages_[id] = Stage::Created;
    const ActorDeclaration& actor = scenario_.actors[id];
    for (const ObjectId part : actor.ticks) {
        is_alive_[part] = true;
        dilations_[part] = actor.time_dilation;
        scheduler_.note_new_function(part);
        if (const std::optional<MeshId> mesh = scenario_.ticks[part].mesh) {
            meshes_.begin_play(*mesh);
        }
    }
}

void Actors::begin_play(ActorId id) {
    assert(stages_[id] == Stage::Created);
    stages_[id] = Stage::Playing;
    const ActorDeclaration& actor = scenario_.actors[id];
    recorder_.change(ChangeKind::BeganPlay, actor.ticks.first);
    if (actor.life_span > Seconds{0}) {
        timers_.start(actor.ticks.first, {.rate = actor.life_span, .first_delay = actor.life_span});
    }
    for (const ObjectId part : actor.ticks) {
        const ObjectDeclaration& declaration = scenario_.ticks[part];
        if (is_tick_function(declaration.kind)) {
            scheduler_.registry().register_function(part);
        } else if (declaration.kind == ObjectKind::Timer && declaration.timer.start) {
            timers_.start(part, declaration.timer);
        }
        if (const std::optional<FrameNumber> wait = stagger_of(scenario_, part)) {
            staggered_starts_.emplace(frame_ + *wait, std::pair(part, *actor.number));
        }
        if (declaration.component_kind == ComponentKind::SkeletalMesh) {
            scheduler_.set_high_priority(part, true);
        }
    }
}

bool Actors::end_play(ActorId id) {
    return std::exchange(stages_[id], Stage::EndingPlay) == Stage::Playing;
}

void Actors::destroy(ActorId id) {
    assert(stages_[id] == Stage::EndingPlay);
    stages_[id] = Stage::Destroyed;
    const ActorDeclaration& actor = scenario_.actors[id];
    recorder_.change(ChangeKind::Destroyed, actor.ticks.first);
    timers_.clear(actor.ticks.first);  // Its life span.
    // Components go first. The order matters: it is the order in which their slots come free.
    for (const IdRange<ObjectId> parts :
         {IdRange<ObjectId>{actor.own_ticks_end, actor.ticks.last},
          IdRange<ObjectId>{actor.ticks.first, actor.own_ticks_end}}) {
        for (const ObjectId part : parts) {
            is_alive_[part] = false;
            const ObjectDeclaration& declaration = scenario_.ticks[part];
            if (is_tick_function(declaration.kind)) {
                scheduler_.unregister(part);
                delays_.abandon(part);
            } else if (declaration.kind == ObjectKind::Timer) {
                timers_.abandon(part);
            }
            if (declaration.mesh) {
                meshes_.destroy(*declaration.mesh);
            }
        }
    }
}

void Actors::reset(ActorId id) {
    stages_.grow_to(scenario_.actors.size());
    is_alive_.grow_to(scenario_.ticks.size());
    dilations_.grow_to(scenario_.ticks.size());
    timers_.grow_to(scenario_.ticks.size());
    stages_[id] = Stage::Unspawned;
    for (const ObjectId part : scenario_.actors[id].ticks) {
        scheduler_.reset(part);
    }
}

void Actors::start_staggered(std::vector<ObjectId>& started) {
    while (!staggered_starts_.empty() && staggered_starts_.begin()->first <= frame_) {
        const auto [tick, number] = staggered_starts_.extract(staggered_starts_.begin()).mapped();
        if (is_alive(tick) && scenario_.actors[*scenario_.ticks[tick].actor].number == number) {
            recorder_.set_cause({Cause::Kind::StaggerFrames});
            scheduler_.registry().enable(tick);
            started.push_back(tick);
        }
    }
}

bool Actors::set_dilation(ActorId actor, Dilation dilation) {
    const IdRange<ObjectId> parts = scenario_.actors[actor].ticks;
    if (dilations_[parts.first] == dilation) {
        return false;
    }
    for (const ObjectId part : parts) {
        dilations_[part] = dilation;
    }
    recorder_.change(ChangeKind::DilationSet, parts.first, {}, dilation);
    return true;
}

Components::Components(const Scenario& scenario, Scheduler& scheduler, ReasonRecorder& recorder)
    : scenario_(scenario), scheduler_(scheduler), recorder_(recorder) {
    for (const ActorDeclaration& actor : scenario.actors) {
        if (actor.controller && !actor.spawned_class) {
            pawns_.emplace(*actor.controller, actor.ticks.first);
        }
    }
}

void Components::note_spawned(ObjectId pawn) {
    if (const std::optional<ObjectId> controller = controller_of(pawn)) {
        pawns_.emplace(*controller, pawn);
    }
}

void Components::reset(ObjectId id) {
    if (!pawns_.empty() && scenario_.ticks[id].kind == ObjectKind::Actor) {
        pawns_.erase({controller_of(id).value_or(id), id});
        pawns_.erase(pawns_.lower_bound({id, ObjectId{}}),
                     pawns_.lower_bound({id_at<ObjectId>(index_of(id) + 1), ObjectId{}}));
    }
    active_.erase(id);
    parents_.erase(id);
    bases_.erase(id);
}

std::optional<ObjectId> Components::controller_of(ObjectId pawn) const {
    const auto found = parents_.find(pawn);
    return found == parents_.end() ? scenario_.actors[*scenario_.ticks[pawn].actor].controller
                                   : found->second;
}

std::vector<ObjectId> Components::pawns_of(ObjectId controller) const {
    std::vector<ObjectId> pawns;
    for (auto entry = pawns_.lower_bound({controller, ObjectId{}});
         entry != pawns_.end() && entry->first == controller; ++entry) {
        pawns.push_back(entry->second);
    }
    return pawns;
}

bool Components::is_active(ObjectId component) const {
    const auto found = active_.find(component);
    return found == active_.end() ? scenario_.ticks[component].starts_active : found->second;
}

std::optional<Ignored> Components::set_active(ObjectId component, bool active) {
    const bool is_new = is_active(component) != active;
    if (!is_new && !scenario_.ticks[component].is_timeline) {
        recorder_.change_if(!active, ChangeKind::DeactivateIgnored, component);
        return Ignored::NoChange;
    }
    active_[component] = active;
    recorder_.change_if(is_new, active ? ChangeKind::Activated : ChangeKind::Deactivated,
                        component);
    const bool sets_tick =
        active ? scheduler_.registry().enable(component) : scheduler_.disable(component);
    return ignored_unless(is_new || sets_tick);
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
    for (auto& [movement, base] : bases_) {
        if (base && is_gone[*base]) {
            for (const ObjectId tick :
                 ticks_of_base(scenario_, *base, [](ObjectId) { return true; })) {
                scheduler_.all_prerequisites().replace(movement, tick,
                                                       template_of(scenario_, tick));
            }
            base = template_of(scenario_, *base);
        }
    }
}

std::optional<Ignored> Components::set_base(ObjectId actor, std::optional<ObjectId> base,
                                            SourceOffset place) {
    const ActorId id = *scenario_.ticks[actor].actor;
    const std::optional<ObjectId> movement = character_movement_of(scenario_, id);
    if (!movement) {
        return Ignored::NoChange;  // A pattern has matched an actor that is no character.
    }
    const std::optional<ObjectId> left =
        std::exchange(bases_.try_emplace(*movement, scenario_.actors[id].base).first->second, base);
    if (left == base) {
        return Ignored::NoChange;
    }
    if (left) {
        for (const ObjectId tick : ticks_of_base(scenario_, *left, [](ObjectId) { return true; })) {
            scheduler_.remove_prerequisite(*movement, tick);
        }
    }
    const auto is_early_enough = [&](ObjectId component) {
        return is_early_enough_for(scheduler_.registry()[component],
                                   scheduler_.registry()[*movement]);
    };
    if (base) {
        for (const ObjectId tick : ticks_of_base(scenario_, *base, is_early_enough)) {
            scheduler_.add_prerequisite(*movement, {tick, place, EdgeCause::Base});
        }
    }
    return std::nullopt;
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
    for (const ObjectId other : pawns_of(controller)) {
        unpossess(other);
    }
    unpossess(pawn);
    parent_of(pawn) = controller;
    pawns_.emplace(controller, pawn);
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
    pawns_.erase({*controller, pawn});
    if (const auto movement = scenario_.actors[*scenario_.ticks[pawn].actor].pawn_movement) {
        scheduler_.remove_prerequisite(*movement, *controller);
    }
    scheduler_.remove_prerequisite(pawn, *controller);
    return std::nullopt;
}

}  // namespace ticksim
