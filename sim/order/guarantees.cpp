#include "sim/order/guarantees.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "sim/model/groups.hpp"

namespace ticksim {
namespace {

using Node = Graph::Node;

// The edges between visits that `keep(dependant, prerequisite, outcome)` accepts.
template <class Keep>
Graph graph_of(const Reasons& reasons, const IdVector<ObjectId, std::uint32_t>& visit_of,
               Keep keep) {
    Graph graph;
    graph.nodes.reserve(reasons.visits.size());
    std::vector<Node> targets;
    for (Node node = 0; node < reasons.visits.size(); ++node) {
        targets.clear();
        for (const EdgeReason& reason : reasons.edges[reasons.visits[node].edges]) {
            const Node target = visit_of[reason.edge.prerequisite];
            if (target != kNoIndex && keep(node, target, reason.outcome)) {
                targets.push_back(target);
            }
        }
        graph.add_node(targets);
    }
    return graph;
}

// Labels the visits as strong_components() does, or gives nothing if there is no cycle. A visit
// ends after those of its prerequisites, so every cycle has an edge that leads to no earlier visit.
std::vector<Node> cycle_labels(const Reasons& reasons,
                               const IdVector<ObjectId, std::uint32_t>& visit_of) {
    for (Node node = 0; node < reasons.visits.size(); ++node) {
        for (const EdgeReason& reason : reasons.edges[reasons.visits[node].edges]) {
            if (const Node to = visit_of[reason.edge.prerequisite]; to != kNoIndex && to >= node) {
                return strong_components(
                    graph_of(reasons, visit_of, [](Node, Node, EdgeOutcome) { return true; }));
            }
        }
    }
    return {};
}

// Raises each visit's group to `raised(visit, group of a prerequisite)` until none could be later.
// A group can rise seven times at most.
template <class Raised>
void raise_along(const Graph& could_wait, std::vector<TickGroup>& groups, Raised raised) {
    const Graph dependants = could_wait.reversed();
    std::vector<Node> pending(groups.size());
    std::iota(pending.rbegin(), pending.rend(), 0U);
    while (!pending.empty()) {
        const Node node = pending.back();
        pending.pop_back();
        for (const Node dependant : dependants.edges_of(node)) {
            if (const TickGroup group = raised(dependant, groups[node]);
                group > groups[dependant]) {
                groups[dependant] = group;
                pending.push_back(dependant);
            }
        }
    }
}

// The latest end group that each visit could have got, whichever edge of a cycle had given way.
// It counts a prerequisite that has had its turn too: in the engine, that may still be running.
std::vector<TickGroup> latest_end_groups(const Reasons& reasons,
                                         const IdVector<ObjectId, std::uint32_t>& visit_of) {
    const std::vector<Visit>& visits = reasons.visits;
    std::vector<TickGroup> ends(visits.size());
    std::ranges::transform(visits, ends.begin(), &Visit::end_group);
    const auto was_passed_over = [](EdgeOutcome outcome) {
        return outcome == EdgeOutcome::ClosedCycle || outcome == EdgeOutcome::AlreadyDone;
    };
    if (std::ranges::none_of(visits, [&](const Visit& visit) {
            return std::ranges::any_of(reasons.edges[visit.edges], was_passed_over,
                                       &EdgeReason::outcome);
        })) {
        return ends;
    }
    const Graph graph = graph_of(reasons, visit_of, [&](Node from, Node to, EdgeOutcome outcome) {
        return visits[from].has_task && visits[to].has_task &&
               (outcome == EdgeOutcome::Waited || was_passed_over(outcome));
    });
    std::vector<TickGroup> starts(visits.size());
    std::ranges::transform(visits, starts.begin(), &Visit::group);
    raise_along(graph, starts, [&](Node node, TickGroup earliest) {
        return start_group(visits[node].own_group, earliest);
    });
    for (Node node = 0; node < visits.size(); ++node) {
        ends[node] = std::max(ends[node], end_group(starts[node], visits[node].own_end_group));
    }
    if (reasons.inherits_end_groups) {
        raise_along(graph, ends,
                    [&](Node node, TickGroup latest) { return end_group(starts[node], latest); });
    }
    return ends;
}

}  // namespace

PromisedPlan promised_plan(const Reasons& reasons,
                           const IdVector<ObjectId, std::uint32_t>& visit_of) {
    const std::vector<Visit>& visits = reasons.visits;
    const std::vector<Node> labels = cycle_labels(reasons, visit_of);
    PromisedPlan plan;
    plan.waits = graph_of(reasons, visit_of, [&](Node from, Node to, EdgeOutcome outcome) {
        return outcome == EdgeOutcome::Waited && (labels.empty() || labels[from] != labels[to]);
    });
    for (Node node = 0; node < visits.size(); ++node) {
        TickGroup earliest = visits[node].earliest_open;
        for (const Node prerequisite : plan.waits.edges_of(node)) {
            if (prerequisite < node) {  // Not so in a logged frame that breaks its guarantees.
                earliest = std::max(earliest, plan.earliest_start[prerequisite]);
            }
        }
        plan.earliest_start.push_back(start_group(visits[node].own_group, earliest));
    }
    plan.latest_end = latest_end_groups(reasons, visit_of);
    std::ranges::transform(plan.latest_end, plan.latest_end.begin(), over_after);
    return plan;
}

// Appends a turn with the rest of its tick: its owner's turn, and the delays that are sure to
// resume in that.
void Guarantees::append_whole_tick(const Reasons& reasons, std::size_t turn,
                                   std::vector<Graph::Node>& turns) const {
    if (reasons.turns[turn].is_inside_owner && !is_part_of_owner(reasons.turns[turn])) {
        turns.push_back(static_cast<Graph::Node>(turn));
        return;
    }
    while (reasons.turns[turn].is_inside_owner) {
        --turn;
    }
    turns.push_back(static_cast<Graph::Node>(turn));
    for (++turn; turn < reasons.turns.size() && reasons.turns[turn].is_inside_owner; ++turn) {
        if (is_part_of_owner(reasons.turns[turn])) {
            turns.push_back(static_cast<Graph::Node>(turn));
        }
    }
}

Guarantees::Guarantees(std::size_t tick_count)
    : visit_of_(tick_count, kNoIndex), turn_of_(tick_count, kNoIndex) {}

void Guarantees::read(const Scenario& scenario, const Reasons& reasons, UncertainSteps uncertain) {
    uncertain_ = std::move(uncertain);
    for (const StepRangeOfTurn& turn : turns_) {
        turn_of_[turn.tick] = kNoIndex;
    }
    turns_.clear();
    Graph waits;
    for (std::uint32_t visit = 0; visit < reasons.visits.size(); ++visit) {
        visit_of_[reasons.visits[visit].tick] = visit;
    }
    const PromisedPlan plan = promised_plan(reasons, visit_of_);
    std::multimap<ObjectId, std::uint32_t> joiners;
    for (const LateJoin& join : reasons.joins) {
        const std::uint32_t visit = visit_of_[join.tick];
        const UncertainStep* doubt = uncertain_step_of(join.tick);
        if (visit != kNoIndex && join.turn < reasons.visits[visit].turns_before &&
            (doubt == nullptr || !doubt->joiner_may_differ)) {
            joiners.emplace(join.tick, join.turn);
        }
    }

    std::vector<Graph::Node> earlier_turns;
    Graph::Node owner = 0;
    for (const Turn& turn : reasons.turns) {
        const auto number = static_cast<Graph::Node>(turns_.size());
        turn_of_[turn.tick] = std::min(turn_of_[turn.tick], number);
        if (is_part_of_owner(turn)) {
            turns_.push_back({turn.tick, turns_[owner].start, turns_[owner].end});
            waits.add_node({&owner, 1});
            continue;
        }
        owner = turn.is_inside_owner ? owner : number;
        const UncertainStep* doubt = uncertain_step_of(turn.tick);
        const bool keeps_waits = doubt == nullptr || !doubt->waits_may_differ;
        Step start = turn.step;
        Step end = turn.step;
        earlier_turns.clear();
        if (const std::uint32_t visit = visit_of_[turn.tick]; visit != kNoIndex) {
            start = step_of(plan.earliest_start[visit]);
            end = step_of(plan.latest_end[visit]);
            for (const Graph::Node prerequisite :
                 keeps_waits ? plan.waits.edges_of(visit) : std::span<const Graph::Node>{}) {
                append_whole_tick(reasons, turn_of_[reasons.visits[prerequisite].tick],
                                  earlier_turns);
            }
        } else if (doubt != nullptr && keeps_waits) {
            earlier_turns.push_back(turn_of(scenario.ticks[turn.tick].delay.owner));
        }
        for (auto [join, last] = joiners.equal_range(turn.tick); join != last; ++join) {
            append_whole_tick(reasons, join->second, earlier_turns);
        }
        const StepRange planned{step_rank(start, turn.round), step_rank(end, turn.round)};
        const StepRange other = doubt != nullptr ? doubt->range : planned;
        turns_.push_back(
            {turn.tick, std::min(planned.start, other.start), std::max(planned.end, other.end)});
        std::ranges::sort(earlier_turns);
        waits.add_node(earlier_turns);
    }
    waits_ = Reachability(std::move(waits));
    narrow_bounds();
    find_unordered_turns();
    for (const Visit& visit : reasons.visits) {
        visit_of_[visit.tick] = kNoIndex;
    }
}

// A tick starts no earlier than those that it waits for, and ends before those that wait for it.
// So a chain with a step in it exists exactly if the narrowed bounds of its two ends are apart.
void Guarantees::narrow_bounds() {
    for (std::uint32_t turn = 0; turn < turns_.size(); ++turn) {
        StepRangeOfTurn& bounds = turns_[turn];
        bounds.narrowed_start = bounds.start;
        bounds.narrowed_end = bounds.end;
        for (const Graph::Node other : waits_.waits_of(turn)) {
            bounds.narrowed_start = std::max(bounds.narrowed_start, turns_[other].narrowed_start);
        }
    }
    for (auto turn = static_cast<std::uint32_t>(turns_.size()); turn-- > 0;) {
        if (uncertain_.contains(turns_[turn].tick)) {
            continue;  // In another order it may not be there to wait.
        }
        for (const Graph::Node other : waits_.waits_of(turn)) {
            turns_[other].narrowed_end =
                std::min(turns_[other].narrowed_end, turns_[turn].narrowed_end);
        }
    }
}

// What is guaranteed to come before a turn either ends in an earlier step, or is no later than the
// last turn that it waits for.
void Guarantees::find_unordered_turns() {
    // For each step, the turn after the last one that is over before that step.
    std::array<std::uint32_t, kStepRanks + 1> by_steps{};
    for (std::uint32_t turn = 0; turn < turns_.size(); ++turn) {
        by_steps.at(turns_[turn].narrowed_end + 1U) = turn + 1;
    }
    for (std::size_t rank = 1; rank < by_steps.size(); ++rank) {
        by_steps.at(rank) = std::max(by_steps.at(rank), by_steps.at(rank - 1));
    }
    for (std::uint32_t turn = 0; turn < turns_.size(); ++turn) {
        const std::span<const Graph::Node> waits = waits_.waits_of(turn);
        turns_[turn].first_unordered = std::max(by_steps.at(turns_[turn].narrowed_start),
                                                waits.empty() ? 0 : waits.back() + 1);
    }
}

Step Guarantees::latest_end_of(ObjectId tick) const {
    return step_at_rank(turns_[turn_of_[tick]].end);
}

std::optional<ObjectId> Guarantees::last_not_guaranteed(std::span<const ObjectId> earlier,
                                                        ObjectId later) const {
    const auto found = std::find_if(earlier.rbegin(), earlier.rend(),
                                    [&](ObjectId tick) { return !is_guaranteed(tick, later); });
    return found == earlier.rend() ? std::nullopt : std::optional(*found);
}

std::vector<TickPair> Guarantees::find_luck(std::span<const ObjectId> earlier,
                                            std::span<const ObjectId> later) const {
    constexpr std::size_t kFew = 4;
    if (std::min(earlier.size(), later.size()) > kFew &&
        earlier.size() * later.size() > turns_.size()) {
        return find_luck_among_many(earlier, later);
    }
    std::vector<TickPair> pairs;
    for (const ObjectId tick : later) {
        if (const std::optional<ObjectId> other = last_not_guaranteed(earlier, tick)) {
            pairs.push_back({*other, tick});
        }
    }
    return pairs;
}

// Later ticks that start alike and wait for the same of the earlier ones share one answer.
std::vector<TickPair> Guarantees::find_luck_among_many(std::span<const ObjectId> earlier,
                                                       std::span<const ObjectId> later) const {
    const auto turns_of = [this](std::span<const ObjectId> ticks) {
        std::vector<Graph::Node> turns(ticks.size());
        std::ranges::transform(ticks, turns.begin(),
                               [this](ObjectId tick) { return turn_of_[tick]; });
        return turns;
    };
    const std::vector<Graph::Node> earlier_turns = turns_of(earlier);
    const std::vector<Graph::Node> later_turns = turns_of(later);
    StepRank all_ended = 0;
    for (const Graph::Node turn : earlier_turns) {
        all_ended = std::max(all_ended, turns_[turn].narrowed_end);
    }
    const std::vector<std::uint32_t> labels = waits_.label_by_waits(later_turns, earlier_turns);
    std::map<std::pair<std::uint32_t, StepRank>, std::optional<ObjectId>> answers;
    std::vector<TickPair> pairs;
    for (std::size_t i = 0; i < later.size(); ++i) {
        const StepRank start = turns_[later_turns[i]].narrowed_start;
        if (all_ended < start || labels[i] == Reachability::kWaitsForAll) {
            continue;
        }
        const auto [answer, is_new] = answers.try_emplace({labels[i], start});
        if (is_new) {
            answer->second = last_not_guaranteed(earlier, later[i]);
        }
        if (answer->second) {
            pairs.push_back({*answer->second, later[i]});
        }
    }
    return pairs;
}

std::vector<OrderLink> Guarantees::chain(ObjectId earlier, ObjectId later) const {
    const std::uint32_t first = turn_of_[earlier];
    const std::uint32_t last = turn_of_[later];
    std::vector<std::uint32_t> reached_from(turns_.size(), kNoIndex);
    std::vector<bool> by_step(turns_.size());
    std::uint32_t soonest_over = first;
    for (std::uint32_t turn = first + 1; turn <= last; ++turn) {
        // A wait says more than a step does, and the earliest wait tends to make the shortest
        // chain.
        for (const Graph::Node other : waits_.waits_of(turn)) {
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
    std::vector<OrderLink> links;
    for (std::uint32_t turn = last; reached_from[turn] != kNoIndex; turn = reached_from[turn]) {
        const StepRangeOfTurn& from = turns_[reached_from[turn]];
        links.push_back({{from.tick, turns_[turn].tick},
                         by_step[turn],
                         step_at_rank(from.end),
                         step_at_rank(turns_[turn].start)});
    }
    std::ranges::reverse(links);
    return links;
}

bool Guarantees::allows(std::span<const TickRecord> other) const {
    // Each turn's first and last place in the other order, from 1, or 0 if it has none there.
    std::vector<std::uint32_t> first_place(turns_.size());
    std::vector<std::uint32_t> last_place(turns_.size());
    for (std::uint32_t place = 1; place <= other.size(); ++place) {
        const ObjectId tick = other[place - 1].tick;
        if (const auto turn = index_of(tick) < turn_of_.size() ? turn_of_[tick] : kNoIndex;
            turn != kNoIndex) {
            first_place[turn] = first_place[turn] == 0 ? place : first_place[turn];
            last_place[turn] = place;
        }
    }
    // Every chain runs forward through the turns, so one pass gives each turn the last place of all
    // that must come before it.
    std::vector<std::uint32_t> last_through(turns_.size());
    std::array<std::uint32_t, kStepRanks> last_before_rank{};
    for (std::uint32_t turn = 0; turn < turns_.size(); ++turn) {
        std::uint32_t last_before = last_before_rank.at(turns_[turn].start);
        for (const Graph::Node other_turn : waits_.waits_of(turn)) {
            last_before = std::max(last_before, last_through[other_turn]);
        }
        if (first_place[turn] != 0 && first_place[turn] < last_before) {
            return false;
        }
        last_through[turn] = std::max(last_before, last_place[turn]);
        for (std::size_t rank = turns_[turn].end + 1U;
             rank < kStepRanks && last_before_rank.at(rank) < last_through[turn]; ++rank) {
            last_before_rank.at(rank) = last_through[turn];
        }
    }
    return true;
}

}  // namespace ticksim
