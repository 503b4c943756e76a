#include "sim/run/spawn_sizing.hpp"

#include <algorithm>

#include "sim/engine/world/world.hpp"

namespace ticksim {
namespace {

using PoolUsages = std::vector<SpawnPools::Usage>;

std::uint64_t parts_per_copy(const Scenario& scenario, const SpawnPool& pool) {
    const IdRange<TickId> parts = scenario.actors[pool.actors.first].ticks;
    return index_of(parts.last) - index_of(parts.first);
}

// Runs to the end, or until a pool has no copy left, which it returns.
std::optional<SpawnPoolId> count_spawns(const Scenario& scenario, PoolUsages& usages) {
    std::optional<World> world;
    std::optional<SpawnPoolId> exhausted;
    try {
        world.emplace(scenario, Luck());
        for (FrameNumber frame = 1; frame <= scenario.frames; ++frame) {
            world->step(false);
        }
    } catch (const SpawnPoolExhausted& error) {
        exhausted = error.pool;
    } catch (const ScenarioError& /*error*/) {
        // The real run meets this limit too, at the same spot, and reports it.
    }
    usages.clear();
    for (const SpawnPoolId pool : scenario.spawn_pools.ids()) {
        usages.push_back(world ? world->spawn_pools().usage(pool) : SpawnPools::Usage{});
    }
    return exhausted;
}

// Gives each pool `wanted` copies as far as the limit on tick functions allows, and never fewer
// than `needed`. Says whether those fit.
bool resize_pools(const Scenario& scenario, const std::vector<std::uint64_t>& needed,
                  const std::vector<std::uint64_t>& wanted, LoadOptions& options) {
    std::uint64_t ids = scenario.ticks.size();
    for (const SpawnPoolId id : scenario.spawn_pools.ids()) {
        const SpawnPool& pool = scenario.spawn_pools[id];
        // The loader may declare up to 1,000 copies however few are asked for.
        const std::uint64_t copies =
            std::max<std::uint64_t>(needed[index_of(id)], std::min(pool.size, 1'000U));
        ids = ids - pool.size * parts_per_copy(scenario, pool) +
              copies * parts_per_copy(scenario, pool);
    }
    if (ids > limits::kTickFunctions.most) {
        return false;
    }
    std::uint64_t room = limits::kTickFunctions.most - ids;
    for (const SpawnPoolId id : scenario.spawn_pools.ids()) {
        const std::uint64_t parts = parts_per_copy(scenario, scenario.spawn_pools[id]);
        const std::uint64_t spare =
            std::min(wanted[index_of(id)] - needed[index_of(id)], room / parts);
        room -= spare * parts;
        options.spawn_pools[index_of(id)].copies =
            static_cast<std::uint32_t>(needed[index_of(id)] + spare);
    }
    return true;
}

LoadResult refuse_spawns(LoadResult loaded, SpawnPoolId id, std::string help) {
    const SpawnPool& pool = loaded.scenario.spawn_pools[id];
    loaded.is_valid = false;
    loaded.diagnostics = {{Severity::Error, pool.place,
                           fmt::format("spawning {}_* goes {}", pool.stem,
                                       over_limit_message(limits::kTickFunctions)),
                           std::move(help)}};
    return loaded;
}

bool is_reuse_worthwhile(const Scenario& scenario, const PoolUsages& usages) {
    constexpr std::uint64_t kMostIdsWithoutReuse = 50'000;
    std::uint64_t ids = 0;
    for (const SpawnPoolId pool : scenario.spawn_pools.ids()) {
        ids +=
            usages[index_of(pool)].spawned * parts_per_copy(scenario, scenario.spawn_pools[pool]);
    }
    const Recording& record = scenario.record;
    return ids > kMostIdsWithoutReuse &&
           (!record.has_golden_file || record.detail == Detail::Digest ||
            record.detail == Detail::Summary);
}

}  // namespace

LoadResult load_for_play(std::string_view bytes, LoadOptions options, IdReuse reuse) {
    LoadResult loaded = load_scenario(bytes, options);
    const std::size_t pools = loaded.scenario.spawn_pools.size();
    if (!loaded.is_valid || pools == 0) {
        return loaded;
    }
    const auto reload = [&] {
        loaded = LoadResult();  // First, so that two large scenarios are never held at once.
        loaded = load_scenario(bytes, options);
    };

    // The count reuses ids, so that it needs only as many copies as are alive at once.
    options.spawn_pools.assign(pools, {.reuses_ids = true});
    PoolUsages usages;
    std::vector<std::uint64_t> needed(pools);
    std::vector<std::uint64_t> wanted(pools);
    for (reload(); loaded.is_valid; reload()) {
        const std::optional<SpawnPoolId> exhausted = count_spawns(loaded.scenario, usages);
        if (!exhausted) {
            break;
        }
        for (const SpawnPoolId id : loaded.scenario.spawn_pools.ids()) {
            needed[index_of(id)] = usages[index_of(id)].copies_used + (id == exhausted ? 1 : 0);
            wanted[index_of(id)] = needed[index_of(id)] * 8;
        }
        if (!resize_pools(loaded.scenario, needed, wanted, options)) {
            return refuse_spawns(std::move(loaded), *exhausted,
                                 "spawn fewer, or give the class a 'life_span'");
        }
    }
    if (!loaded.is_valid) {
        return loaded;
    }

    const bool reuses_ids =
        reuse == IdReuse::Always ||
        (reuse == IdReuse::IfLarge && is_reuse_worthwhile(loaded.scenario, usages));
    for (const SpawnPoolId id : loaded.scenario.spawn_pools.ids()) {
        const std::size_t at = index_of(id);
        options.spawn_pools[at].reuses_ids = reuses_ids;
        needed[at] = reuses_ids && loaded.scenario.spawn_pools[id].can_reuse_ids
                         ? usages[at].copies_used
                         : usages[at].spawned;
        // Some to spare: a shuffled order, or a mend that lint tries, may spawn more.
        wanted[at] = needed[at] + std::min<std::uint64_t>(needed[at] + 16, 10'000);
    }
    if (!resize_pools(loaded.scenario, needed, wanted, options)) {
        const auto largest = id_at<SpawnPoolId>(
            static_cast<std::size_t>(std::ranges::max_element(needed) - needed.begin()));
        return refuse_spawns(std::move(loaded), largest,
                             "destroyed actors count too, except in a plain 'run' or 'check' with "
                             "'record: {detail: digest}' or 'summary'; "
                             "for anything else, look at a shorter run");
    }
    reload();
    return loaded;
}

}  // namespace ticksim
