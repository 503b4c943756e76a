#pragma once

#include <map>
#include <vector>

#include "sim/engine/world/spawn_pools.hpp"

namespace ticksim {

// Finds which of a reference's matches belong to living actors. `Bullet_*` may match a million
// actors of which 300 are alive, and then this takes about 300 steps.
class LivingMatches {
public:
    LivingMatches(const Scenario& scenario, const Actors& actors, const SpawnPools& pools)
        : scenario_(scenario), actors_(actors), pools_(pools) {}

    // Replaces `positions` with their positions in `list`, in the order that an event reaches them.
    void find(Slice<Match> list, std::vector<std::uint32_t>& positions);

private:
    ActorId actor_of(Match match) const { return *scenario_.ticks[match.id].actor; }
    const std::vector<std::uint32_t>& run_ends(Slice<Match> list);
    void find_in_run(std::span<const Match> matches, std::uint32_t first,
                     std::vector<std::uint32_t>& positions) const;

    const Scenario& scenario_;
    const Actors& actors_;
    const SpawnPools& pools_;

    // A list is the matches of one reference after another, each a run of ascending ids.
    std::map<Slice<Match>, std::vector<std::uint32_t>> run_ends_;
};

}  // namespace ticksim
