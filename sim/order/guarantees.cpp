#include "sim/order/guarantees.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <map>

#include "sim/model/groups.hpp"

namespace ticksim {
namespace {

// One bit for each of the earlier ticks in question, so that one pass serves 64 of them.
using Mask = std::uint64_t;
constexpr std::size_t kMaskBits = 64;
constexpr std::size_t kRanks = static_cast<std::size_t>(Step::NewlySpawned) + kNewlySpawnedRounds;

std::uint8_t rank_of(Step step, std::uint8_t round) {
    return step == Step::Paused ? 0 : static_cast<std::uint8_t>(static_cast<int>(step) + round);
}

}  // namespace

Guarantees::Guarantees(std::size_t tick_count)
    : visit_of_(tick_count, kNoIndex), turn_of_(tick_count, kNoIndex) {}

void Guarantees::read(const Reasons& reasons) {
    for (const Bounds& turn : turns_) {
        turn_of_[turn.tick] = kNoIndex;
    }
    turns_.clear();
    must_follow_ = {};
    for (std::uint32_t visit = 0; visit < reasons.visits.size(); ++visit) {
        visit_of_[reasons.visits[visit].tick] = visit;
    }
    const GuaranteedConstraints plan = guaranteed_constraints(reasons, visit_of_);
    std::multimap<TickId, std::uint32_t> joiners;
    for (const Join& join : reasons.joins) {
        const std::uint32_t visit = visit_of_[join.tick];
        if (visit != kNoIndex && join.turn < reasons.visits[visit].turns_before) {
            joiners.emplace(join.tick, join.turn);
        }
    }

    std::vector<Graph::Node> earlier_turns;
    for (const Turn& turn : reasons.turns) {
        turn_of_[turn.tick] =
            std::min(turn_of_[turn.tick], static_cast<std::uint32_t>(turns_.size()));
        Step start = turn.step;
        Step end = turn.step;
        earlier_turns.clear();
        if (const std::uint32_t visit = visit_of_[turn.tick]; visit != kNoIndex) {
            start = step_of(plan.earliest_start[visit]);
            end = step_of(plan.latest_end[visit]);
            for (const Graph::Node prerequisite : plan.waits.edges_of(visit)) {
                earlier_turns.push_back(turn_of_[reasons.visits[prerequisite].tick]);
            }
        }
        for (auto [join, last] = joiners.equal_range(turn.tick); join != last; ++join) {
            earlier_turns.push_back(join->second);
        }
        turns_.push_back({turn.tick, rank_of(start, turn.round), rank_of(end, turn.round)});
        must_follow_.add_node(earlier_turns);
    }
    for (const Visit& visit : reasons.visits) {
        visit_of_[visit.tick] = kNoIndex;
    }
}

std::optional<TickPair> Guarantees::find_luck(std::span<const TickId> earlier,
                                              std::span<const TickId> later) const {
    // Those that end before any of the later ones can start need no chain.
    Rank first_start = kRanks;
    for (const TickId tick : later) {
        first_start = std::min(first_start, turns_[turn_of_[tick]].start);
    }
    std::vector<TickId> doubtful(earlier.begin(), earlier.end());
    std::erase_if(doubtful, [&](TickId tick) { return turns_[turn_of_[tick]].end < first_start; });

    for (std::size_t first = 0; first < doubtful.size(); first += kMaskBits) {
        const std::size_t count = std::min(kMaskBits, doubtful.size() - first);
        if (const auto pair = find_luck_from(std::span(doubtful).subspan(first, count), later)) {
            return pair;
        }
    }
    return std::nullopt;
}

// Gives each turn from `first` on the join of what all the turns that it is sure to follow have as
// their `own`. Every chain runs forward through the turns, so one pass follows them all.
template <class T, class Join>
std::vector<T> Guarantees::pass_on(const std::vector<T>& own, std::uint32_t first,
                                   Join join) const {
    std::vector<T> inherited(own.size());
    std::array<T, kRanks> ended_before{};
    for (std::uint32_t at = 0; at < own.size(); ++at) {
        const Bounds& turn = turns_[first + at];
        inherited[at] = ended_before.at(turn.start);
        for (const Graph::Node other : must_follow_.edges_of(first + at)) {
            if (other >= first) {
                inherited[at] =
                    join(inherited[at], join(inherited[other - first], own[other - first]));
            }
        }
        const T passed_on = join(inherited[at], own[at]);
        for (std::size_t rank = turn.end + 1U; rank < kRanks; ++rank) {
            const T joined = join(ended_before.at(rank), passed_on);
            if (std::exchange(ended_before.at(rank), joined) == joined) {
                break;  // Each later rank has all that this one has.
            }
        }
    }
    return inherited;
}

std::optional<TickPair> Guarantees::find_luck_from(std::span<const TickId> earlier,
                                                   std::span<const TickId> later) const {
    const auto by_turn = [this](TickId tick) { return turn_of(tick); };
    const std::uint32_t first = turn_of(std::ranges::min(earlier, {}, by_turn));
    const std::uint32_t last = std::max(first, turn_of(std::ranges::max(later, {}, by_turn)));

    std::vector<Mask> bits(last - first + 1);
    for (std::size_t bit = 0; bit < earlier.size(); ++bit) {
        if (turn_of(earlier[bit]) <= last) {
            bits[turn_of(earlier[bit]) - first] |= Mask{1} << bit;
        }
    }
    const std::vector<Mask> follows = pass_on(bits, first, std::bit_or{});
    for (const TickId tick : later) {
        const Mask mask = turn_of(tick) >= first ? follows[turn_of(tick) - first] : 0;
        if (const auto bit = static_cast<std::size_t>(std::countr_one(mask));
            bit < earlier.size()) {
            return TickPair{earlier[bit], tick};
        }
    }
    return std::nullopt;
}

bool Guarantees::is_plainly_guaranteed(TickId earlier, TickId later) const {
    constexpr std::size_t kLongestScan = 16;
    const std::span<const Graph::Node> waits = must_follow_.edges_of(turn_of(later));
    return turns_[turn_of(earlier)].end < turns_[turn_of(later)].start ||
           (waits.size() <= kLongestScan &&
            std::ranges::find(waits, turn_of(earlier)) != waits.end());
}

std::vector<std::uint64_t> Guarantees::followers_of(std::span<const TickId> earlier) const {
    std::vector<Mask> bits(turns_.size());
    for (std::size_t bit = 0; bit < earlier.size(); ++bit) {
        bits[turn_of(earlier[bit])] |= Mask{1} << bit;
    }
    return pass_on(bits, 0, std::bit_or{});
}

std::vector<OrderLink> Guarantees::chain(TickId earlier, TickId later) const {
    const std::uint32_t first = turn_of(earlier);
    const std::uint32_t last = turn_of(later);
    std::vector<std::uint32_t> reached_from(turns_.size(), kNoIndex);
    std::vector<bool> by_step(turns_.size());
    std::uint32_t soonest_over = first;
    for (std::uint32_t turn = first + 1; turn <= last; ++turn) {
        // A wait says more than a step does, and the earliest wait tends to make the shortest
        // chain.
        for (const Graph::Node other : must_follow_.edges_of(turn)) {
            if (other == first || reached_from[other] != kNoIndex) {
                reached_from[turn] = std::min(reached_from[turn], other);
            }
        }
        if (reached_from[turn] == kNoIndex && turns_[soonest_over].end < turns_[turn].start) {
            reached_from[turn] = turns_[first].end < turns_[turn].start ? first : soonest_over;
            by_step[turn] = true;
        }
        if (reached_from[turn] != kNoIndex && turns_[turn].end < turns_[soonest_over].end) {
            soonest_over = turn;
        }
    }
    const auto step_at = [](Rank rank) {
        return static_cast<Step>(std::min(rank, rank_of(Step::NewlySpawned, 0)));
    };
    std::vector<OrderLink> links;
    for (std::uint32_t turn = last; reached_from[turn] != kNoIndex; turn = reached_from[turn]) {
        const Bounds& from = turns_[reached_from[turn]];
        links.push_back({{from.tick, turns_[turn].tick},
                         by_step[turn],
                         step_at(from.end),
                         step_at(turns_[turn].start)});
    }
    std::ranges::reverse(links);
    return links;
}

bool Guarantees::allows(std::span<const TickRecord> other) const {
    // Each turn's first and last place in the other order, from 1, or 0 if it has none there.
    std::vector<std::uint32_t> first_place(turns_.size());
    std::vector<std::uint32_t> last_place(turns_.size());
    for (std::uint32_t place = 1; place <= other.size(); ++place) {
        const TickId tick = other[place - 1].tick;
        if (const auto turn = index_of(tick) < turn_of_.size() ? turn_of_[tick] : kNoIndex;
            turn != kNoIndex) {
            first_place[turn] = first_place[turn] == 0 ? place : first_place[turn];
            last_place[turn] = place;
        }
    }
    const std::vector<std::uint32_t> must_pass =
        pass_on(last_place, 0, [](std::uint32_t a, std::uint32_t b) { return std::max(a, b); });
    for (std::size_t turn = 0; turn < turns_.size(); ++turn) {
        if (first_place[turn] != 0 && first_place[turn] < must_pass[turn]) {
            return false;
        }
    }
    return true;
}

}  // namespace ticksim
