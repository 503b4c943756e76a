#include "sim/engine/world/spawn_pools.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {

SpawnPoolExhausted::SpawnPoolExhausted(SpawnPoolId exhausted, const SpawnPool& declared)
    : ScenarioError(
          declared.place,
          fmt::format(
              "in this order of ticks, far more of {}_* are spawned than in the usual order",
              declared.stem),
          "how many are spawned depends on luck; add the dependency that settles it"),
      pool(exhausted) {}

SpawnPools::SpawnPools(const Effects& effects)
    : effects_(effects), scenario_(effects.scenario), pools_(scenario_.spawn_pools.size()) {
    if (std::ranges::any_of(scenario_.spawn_pools, &SpawnPool::reuses_ids)) {
        copies_ = IdVector<ActorId, Copy>(scenario_.actors.size());
    }
}

void SpawnPools::begin_frame() {
    spawns_.reset();
    // A destroyed owner of delays keeps its slot among the listed until a Latent step has run.
    const auto is_listed = [this](ActorId actor) {
        bool listed = false;
        for (const TickId part : scenario_.actors[actor].ticks) {
            listed = listed || effects_.delays.is_listed(part);
        }
        return listed;
    };
    std::erase_if(destroyed_, [&](ActorId actor) {
        if (effects_.delays.has_any_listed() && is_listed(actor)) {
            return false;
        }
        pools_[*copies_[actor].pool].free.push_back(actor);
        return true;
    });
}

ActorId SpawnPools::take(SpawnPoolId pool, SourceOffset event, Frame& frame) {
    spawns_.spend(1, event);
    const SpawnPool& declared = scenario_.spawn_pools[pool];
    PoolState& state = pools_[pool];
    const std::uint64_t number = state.usage.spawned++;
    if (!declared.reuses_ids) {
        return take_unused(pool);
    }
    if (const auto named = declared.named.find(number); named != declared.named.end()) {
        copies_[named->second] = {pool, number};
        kept_.insert(named->second);
        return named->second;
    }
    ActorId actor{};
    if (state.free.empty()) {
        while (declared.named.contains(state.usage.copies_used)) {
            ++state.usage.copies_used;
        }
        actor = take_unused(pool);
    } else {
        actor = state.free.back();
        state.free.pop_back();
        effects_.actors.reset(actor);
        for (const TickId part : scenario_.actors[actor].ticks) {
            effects_.components.reset(part);
        }
    }
    copies_[actor] = {pool, number};
    rename(actor, declared, frame);
    return actor;
}

ActorId SpawnPools::take_unused(SpawnPoolId pool) {
    const SpawnPool& declared = scenario_.spawn_pools[pool];
    std::uint32_t& used = pools_[pool].usage.copies_used;
    if (used >= declared.size) {
        throw SpawnPoolExhausted(pool, declared);
    }
    return id_at<ActorId>(index_of(declared.actors.first) + used++);
}

void SpawnPools::rename(ActorId actor, const SpawnPool& pool, Frame& frame) const {
    const IdRange<TickId> parts = scenario_.actors[actor].ticks;
    const std::size_t old_length = scenario_.names[parts.first].size();
    const std::string name = fmt::format("{}_{}", pool.stem, copies_[actor].number);
    for (const TickId part : parts) {
        scenario_.names[part].replace(0, old_length, name);
        frame.renamed.push_back(part);
    }
}

void SpawnPools::note_destroyed(ActorId actor) {
    if (reuses_ids() && copies_[actor].pool && !kept_.contains(actor)) {
        destroyed_.push_back(actor);
    }
}

void SpawnPools::keep_ids_of(ActorId actor) {
    if (reuses_ids() && copies_[actor].pool) {
        kept_.insert(actor);
    }
}

std::pair<ActorId, std::uint64_t> SpawnPools::declaration_order(ActorId actor) const {
    const Copy& copy = copies_[actor];
    return {copy.pool ? scenario_.spawn_pools[*copy.pool].actors.first : actor, copy.number};
}

}  // namespace ticksim
