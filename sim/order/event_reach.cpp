#include "sim/order/event_reach.hpp"

#include <algorithm>
#include <iterator>

#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

std::optional<TickEffect> effect_of(const Event& event) {
    switch (event.action) {
        case Action::Spawn:
            return TickEffect::Spawns;
        case Action::Destroy:
            return TickEffect::Destroys;
        case Action::EnableTick:
        case Action::Activate:
        case Action::StartDelay:
        case Action::PlayTimeline:
            return TickEffect::Starts;
        case Action::DisableTick:
        case Action::Deactivate:
            return TickEffect::Stops;
        case Action::SetInterval:  // A restart makes it late no more (T3).
            return event.restart ? std::optional(TickEffect::Edits) : std::nullopt;
        case Action::SetGroup:
        case Action::SetEndGroup:
        case Action::AddDependency:
        case Action::RemoveDependency:
        case Action::Attach:
        case Action::Detach:
        case Action::Possess:
        case Action::Unpossess:
        case Action::SetBase:
        case Action::StopTimeline:
        case Action::SetTimeDilation:  // Of a Timeline's actor.
        case Action::StartTimer:
        case Action::ClearTimer:
        case Action::PauseTimer:
        case Action::ResumeTimer:
            return TickEffect::Edits;
        case Action::Pause:
        case Action::Resume:
        case Action::SetTickWhenPaused:
        case Action::SetHighPriority:
        case Action::DestroyInstances:
        case Action::RestoreInstances:
        case Action::ClearInstances:
        case Action::AddInstances:
            break;
    }
    return std::nullopt;
}

}  // namespace

EventReach::EventReach(const Frame& frame, const World& world, SpawnPools& pools)
    : world_(world), scenario_(world.scenario()), pools_(pools) {
    for (const EventRecord& record : frame.events) {
        if (!record.ignored && record.action == Action::Spawn && record.ticks_before > 0) {
            spawned_.insert(*scenario_.ticks[*record.target].actor);
        } else if (!record.ignored && record.action == Action::Destroy) {
            destroyed_.insert(*scenario_.ticks[*record.target].actor);
        }
    }
    for (const WorldChange& change : world.reasons().changes) {
        if (change.kind == ChangeKind::PrerequisiteRemoved) {
            former_dependants_.emplace(change.edge.prerequisite, *change.tick);
        }
    }
}

ObjectId EventReach::first_copy_of(ObjectId id) const {
    const ActorId own = *scenario_.ticks[id].actor;
    const ActorDeclaration& actor = scenario_.actors[own];
    return actor.spawned_class
               ? template_of(scenario_, id)
               : same_part_of(scenario_, id_at<ActorId>(index_of(own) - actor.number.value_or(0)),
                              id);
}

ObjectId EventReach::stand_in_for(ObjectId id) const { return is_new(id) ? first_copy_of(id) : id; }

bool EventReach::was_gone_before(ObjectId id) const {
    const ActorId actor = *scenario_.ticks[id].actor;
    return world_.life(actor) == ActorLife::Destroyed && !destroyed_.contains(actor);
}

const std::vector<EventEffect>& EventReach::of_tick(ObjectId tick) {
    effects_.clear();
    if (const std::optional<ObjectId> cloth = cloth_of(scenario_, tick)) {
        effects_.push_back({*cloth, TickEffect::Starts});
    }
    pending_.emplace_back(tick, Trigger::Tick);
    return follow_pending();
}

const std::vector<EventEffect>& EventReach::of_life_span(ObjectId actor) {
    effects_.clear();
    add_life_change(actor, TickEffect::Destroys);
    return follow_pending();
}

const std::vector<EventEffect>& EventReach::follow_pending() {
    while (!pending_.empty()) {
        const Occasion by = pending_.back();
        pending_.pop_back();
        world_.schedule().find_events_in(by.first, by.second, due_);
        for (const DueEvent due : due_) {
            const Event& event = scenario_.events[due.event];
            if (effect_of(event)) {
                add_event(event, event.bindings[due.binding], by);
            }
        }
    }
    reached_.clear();
    return effects_;
}

std::vector<ActorId> EventReach::copies_of(ActorId original) const {
    const SpawnedClassId spawned = *scenario_.actors[original].spawned_class;
    std::vector<ActorId> copies = world_.spawner().living_copies(spawned);
    std::ranges::copy_if(destroyed_, std::back_inserter(copies), [&](ActorId actor) {
        return scenario_.actors[actor].spawned_class == spawned;
    });
    return copies;
}

// Alive or not. A template stands for its copies that lived in this frame, and for further ones.
std::vector<ObjectId> EventReach::named_by(Slice<Match> matches,
                                           std::optional<ActorId> self) const {
    std::vector<ObjectId> ids;
    for (const Match& match : scenario_.matches[matches]) {
        if (match.is_own_part && self) {
            ids.push_back(same_part_of(scenario_, *self, match.id));
            continue;
        }
        ids.push_back(match.id);
        for (const ActorId copy : match.is_template ? copies_of(*scenario_.ticks[match.id].actor)
                                                    : std::vector<ActorId>{}) {
            const ObjectId id = same_part_of(scenario_, copy, match.id);
            if (!self || stands_for(scenario_, match, id, self)) {
                ids.push_back(id);
            }
        }
    }
    std::erase_if(ids, [this](ObjectId id) { return was_gone_before(id); });
    return ids;
}

std::vector<ObjectId> EventReach::stand_ins_of_pool(Slice<Match> pool) {
    const auto [entry, is_new_pool] = pools_.try_emplace(pool);
    for (const Match& match : is_new_pool ? scenario_.matches[pool] : std::span<const Match>{}) {
        entry->second[first_copy_of(match.id)].push_back(match.id);
    }
    std::vector<ObjectId> stand_ins;
    for (auto& [stand_in, copies] : entry->second) {
        while (!copies.empty() && !is_new(copies.back()) &&
               world_.life(*scenario_.ticks[copies.back()].actor) != ActorLife::Unspawned) {
            copies.pop_back();
        }
        if (!copies.empty()) {
            stand_ins.push_back(stand_in);
        }
    }
    return stand_ins;
}

void EventReach::add_event(const Event& event, const Binding& binding, Occasion by) {
    if (event.class_to_spawn) {
        const ActorId original = scenario_.spawned_classes[*event.class_to_spawn].template_actor;
        add_life_change(scenario_.actors[original].ticks.first, TickEffect::Spawns);
        return;
    }
    if (event.action == Action::Spawn) {
        for (const ObjectId actor : stand_ins_of_pool(binding.targets)) {
            add_life_change(actor, TickEffect::Spawns);
        }
        return;
    }
    // An event of a spawned class that is not only in its own ticks happens for each copy.
    std::optional<ActorId> self = event.owner ? event.owner : scenario_.ticks[by.first].actor;
    self = event.owner && event.of_spawned_class ? std::nullopt : self;
    std::vector<std::optional<ObjectId>> needs;
    for (const ObjectId other : named_by(binding.depends_on, self)) {
        needs.emplace_back(other);
    }
    if (event.owner || needs.empty()) {
        needs.push_back(event.owner ? std::optional(scenario_.actors[*event.owner].ticks.first)
                                    : std::nullopt);
    }
    const std::size_t first = effects_.size();
    const std::vector<ObjectId> targets = named_by(binding.targets, self);
    for (const ObjectId target : targets) {
        if (binding.is_one_for_each) {  // What it needs is a part of the same actor.
            add_action(event, target, std::nullopt);
            continue;
        }
        for (const std::optional<ObjectId> other : needs) {
            add_action(event, target, other);
        }
    }
    // What a new actor does to itself as it begins play is all one with its spawn.
    for (EventEffect& effect : std::span(effects_).subspan(first)) {
        if (by.second == Trigger::BeginPlay &&
            scenario_.ticks[effect.target].actor == scenario_.ticks[by.first].actor) {
            effect.effect = TickEffect::Spawns;
        }
    }
}

void EventReach::add_action(const Event& event, ObjectId target, std::optional<ObjectId> needs) {
    const TickEffect effect = *effect_of(event);
    if (effect == TickEffect::Destroys) {
        add_life_change(target, effect);
        return;
    }
    // These decide whether a Timeline finishes.
    const bool is_dilation = event.action == Action::SetTimeDilation;
    if (is_dilation || spec_of(event.action).target == TargetKind::Timeline) {
        for (const ObjectId part : scenario_.actors[*scenario_.ticks[target].actor].ticks) {
            if (scenario_.ticks[part].timeline && (is_dilation || part == target)) {
                effects_.push_back({finished_of(part), TickEffect::Edits});
            }
        }
        if (event.action != Action::PlayTimeline) {
            return;
        }
    }
    std::vector<ObjectId> reached{target};
    if (const auto cloth = cloth_of(scenario_, target); cloth && effect == TickEffect::Stops) {
        reached.push_back(*cloth);
    }
    if (event.action == Action::Possess && needs) {
        std::ranges::copy(world_.components().pawns_of(*needs), std::back_inserter(reached));
        for (auto [edge, end] = former_dependants_.equal_range(*needs); edge != end; ++edge) {
            reached.push_back(edge->second);
        }
    }
    if (event.action == Action::StartDelay) {
        add_siblings_of_delay(target);
    }
    for (const ObjectId id : reached) {
        effects_.push_back({id, effect, needs});
        const auto movement = scenario_.actors[*scenario_.ticks[id].actor].pawn_movement;
        if (movement && spec_of(event.action).target == TargetKind::Actor) {
            effects_.push_back({*movement, effect, needs});
        }
    }
}

void EventReach::add_siblings_of_delay(ObjectId delay) {
    for (const ObjectId part : scenario_.actors[*scenario_.ticks[delay].actor].ticks) {
        if (part != delay && scenario_.ticks[part].kind == ObjectKind::Delay &&
            scenario_.ticks[part].delay.owner == scenario_.ticks[delay].delay.owner) {
            effects_.push_back({part, TickEffect::ListsOwner});
        }
    }
}

void EventReach::add_life_change(ObjectId actor_tick, TickEffect effect) {
    const Trigger trigger = effect == TickEffect::Spawns ? Trigger::BeginPlay : Trigger::EndPlay;
    for (std::optional next = actor_tick; next && reached_.emplace(*next, trigger).second;) {
        pending_.emplace_back(*next, trigger);
        for (const ObjectId part : scenario_.actors[*scenario_.ticks[*next].actor].ticks) {
            effects_.push_back({part, effect});
        }
        next = effect == TickEffect::Destroys ? world_.components().controller_of(*next)
                                              : std::nullopt;
        if (next && !scenario_.actors[*scenario_.ticks[*next].actor].is_ai_controller) {
            next.reset();
        }
    }
}

}  // namespace ticksim
