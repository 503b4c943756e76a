#include "sim/engine/world/actors.hpp"

namespace ticksim {

Actors::Actors(const Scenario& scenario, Scheduler& scheduler, Timers& timers, Meshes& meshes)
    : scenario_(scenario),
      scheduler_(scheduler),
      timers_(timers),
      meshes_(meshes),
      lives_(scenario.actors.size(), ActorLife::Unspawned),
      dilations_(scenario.ticks.size()) {
    for (const ActorId actor : scenario.actors.ids()) {
        set_dilation(actor, scenario.actors[actor].time_dilation);
        if (scenario.actors[actor].placed) {
            begin_play(actor);
        }
    }
}

void Actors::begin_play(ActorId id) {
    const ActorDeclaration& actor = scenario_.actors[id];
    lives_[id] = ActorLife::Alive;
    if (actor.life_span > Seconds{0}) {
        timers_.start(actor.ticks.first, {.rate = actor.life_span, .first_delay = actor.life_span});
    }
    for (const TickId tick : actor.ticks) {
        const TickDeclaration& declaration = scenario_.ticks[tick];
        if (is_tick_function(declaration.kind)) {
            scheduler_.register_function(tick);
        } else if (declaration.timer.start) {
            timers_.start(tick, declaration.timer);
        }
        if (declaration.mesh) {
            meshes_.begin_play(*declaration.mesh);
        }
        if (declaration.raises_priority_at_begin_play) {
            scheduler_.set_high_priority(tick, true);
        }
    }
}

void Actors::destroy(ActorId id) {
    const ActorDeclaration& actor = scenario_.actors[id];
    lives_[id] = ActorLife::Destroyed;
    // Components go first. The order matters: it is the order in which their slots come free.
    for (const IdRange<TickId> ticks : {IdRange<TickId>{actor.own_ticks_end, actor.ticks.last},
                                        IdRange<TickId>{actor.ticks.first, actor.own_ticks_end}}) {
        for (const TickId tick : ticks) {
            scheduler_.unregister(tick);
            timers_.clear(tick);
            if (const std::optional<MeshId> mesh = scenario_.ticks[tick].mesh) {
                meshes_.destroy(*mesh);
            }
        }
    }
}

bool Actors::set_dilation(ActorId actor, Dilation dilation) {
    const IdRange<TickId> ticks = scenario_.actors[actor].ticks;
    const bool changed = dilations_[ticks.first] != dilation;
    for (const TickId tick : ticks) {
        dilations_[tick] = dilation;
    }
    return changed;
}

}  // namespace ticksim
