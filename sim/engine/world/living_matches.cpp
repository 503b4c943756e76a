#include "sim/engine/world/living_matches.hpp"

#include <algorithm>

namespace ticksim {

const std::vector<std::uint32_t>& LivingMatches::run_ends(Slice<Match> list) {
    const auto [entry, is_new] = run_ends_.try_emplace(list);
    const std::span<const Match> matches = scenario_.matches[list];
    for (std::uint32_t end = 1; is_new && end <= list.count; ++end) {
        // Names that are given outright keep their written order, so each is a run of its own.
        if (end == list.count || matches[end].id <= matches[end - 1].id ||
            !matches[end].by_pattern || !matches[end - 1].by_pattern) {
            entry->second.push_back(end);
        }
    }
    return entry->second;
}

// The run is `matches` from `first` on.
void LivingMatches::find_in_run(std::span<const Match> matches, std::uint32_t first,
                                std::vector<std::uint32_t>& positions) const {
    const auto found_before = static_cast<std::ptrdiff_t>(positions.size());
    for (auto match = matches.begin() + first; match != matches.end();) {
        if (actors_.is_alive(match->id)) {
            positions.push_back(static_cast<std::uint32_t>(match++ - matches.begin()));
        } else if (const std::optional<ActorId> living = actors_.next_living(actor_of(*match))) {
            match = std::ranges::lower_bound(match, matches.end(),
                                             scenario_.actors[*living].ticks.first, {}, &Match::id);
        } else {
            break;
        }
    }
    if (pools_.reuses_ids()) {
        std::stable_sort(positions.begin() + found_before, positions.end(),
                         [&](std::uint32_t a, std::uint32_t b) {
                             return pools_.declaration_order(actor_of(matches[a])) <
                                    pools_.declaration_order(actor_of(matches[b]));
                         });
    }
}

void LivingMatches::find(Slice<Match> list, std::vector<std::uint32_t>& positions) {
    positions.clear();
    const std::span<const Match> matches = scenario_.matches[list];
    if (list.count == 1) {
        positions.resize(actors_.is_alive(matches.front().id) ? 1 : 0);
        return;
    }
    std::uint32_t first = 0;
    for (const std::uint32_t end : run_ends(list)) {
        find_in_run(matches.first(end), std::exchange(first, end), positions);
    }
}

}  // namespace ticksim
