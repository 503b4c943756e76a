#include "sim/game/logs/logged_plan.hpp"

#include <algorithm>
#include <cassert>

#include "sim/model/groups.hpp"

namespace ticksim::enginelog {
namespace {

// To sim/order, an edge that closed a cycle is one that could have been waited for and promises
// nothing, which is just what an edge in doubt is. Any edge at all can lie on a cycle.
constexpr EdgeOutcome kMayHaveWaited = EdgeOutcome::ClosedCycle;
constexpr EdgeOutcome kDidNotWait = EdgeOutcome::Cooling;

}  // namespace

LoggedPlan::LoggedPlan(const Scenario& scenario, const ExpectedFrame& expected,
                       const MatchedFrame& matched, const PossiblePrerequisites& possible,
                       const UnverifiableTicks& unverifiable)
    : scenario_(scenario),
      expected_(expected),
      matched_(matched),
      possible_(possible),
      unverifiable_(unverifiable) {}

bool LoggedPlan::can_judge(ObjectId id) const {
    const ExpectedTick expected = expected_[id];
    if (matched_.logged(id) == nullptr || unverifiable_.covers(id, expected)) {
        return false;
    }
    if (!expected.on_interval) {
        return expected.turn != nullptr;
    }
    // In another phase it would have been planned before the event and not after, or the reverse.
    const bool was_planned_first = expected.turn != nullptr && !expected.is_late();
    return expected.is_enabled && (was_planned_first || !expected.is_changed_mid_frame);
}

void LoggedPlan::rebuild() {
    visit_of_.grow_to(scenario_.ticks.size(), kNoIndex);
    for (const Visit& visit : reasons_.visits) {
        visit_of_[visit.tick] = kNoIndex;
    }
    reasons_.visits.clear();
    reasons_.edges.clear();
    reasons_.inherits_end_groups = expected_.reasons().inherits_end_groups;
    for (const ObjectId id : matched_.order()) {
        add_visit(id);
    }
    // The list grows meanwhile, by the functions that did not tick but may close a cycle.
    for (std::size_t done = 0; done < reasons_.visits.size();) {
        list_edges(reasons_.visits[done].tick);
        reasons_.visits[done++].edges = reasons_.edges.add(edges_);
    }
    constraints_ = guaranteed_constraints(reasons_, visit_of_);
}

void LoggedPlan::add_visit(ObjectId id) {
    const ExpectedTick expected = expected_[id];
    Visit visit{
        .tick = id, .own_group = expected.own_group, .own_end_group = expected.own_end_group};
    if (const LoggedTick* tick = matched_.logged(id)) {
        visit.has_task = true;
        visit.group = tick->group;
        // A tick may run as late as either of the two lets it.
        visit.end_group = std::max(tick->end_group, end_group(tick->group, expected.own_end_group));
    }
    visit_of_[id] = static_cast<std::uint32_t>(reasons_.visits.size());
    reasons_.visits.push_back(visit);
}

void LoggedPlan::list_edges(ObjectId id) {
    edges_.clear();
    const ExpectedTick expected = expected_[id];
    const bool is_in_doubt = unverifiable_.covers(id, expected);
    const bool is_judged = can_judge(id);
    if (expected.turn == nullptr && matched_.logged(id) != nullptr) {
        // It fell due in the log alone, so it was planned at the start of the frame.
        const EdgeOutcome outcome =
            is_judged && !possible_.can_change(id) ? EdgeOutcome::Waited : kMayHaveWaited;
        for (const ObjectId prerequisite : possible_.of(id)) {
            add_edge(prerequisite, expected_[prerequisite].is_late() ? kDidNotWait : outcome);
        }
        return;
    }
    if (expected.visit != nullptr) {
        for (const auto& [edge, outcome] : expected_.reasons().edges[expected.visit->edges]) {
            const bool was_there =
                outcome != EdgeOutcome::NotRegistered && outcome != EdgeOutcome::Disabled;
            add_edge(edge.prerequisite, was_there ? EdgeOutcome::Waited : kDidNotWait);
        }
    }
    if (possible_.may_form_cycle() &&
        (expected.visit == nullptr || is_in_doubt || expected.is_changed_mid_frame)) {
        for (const ObjectId prerequisite : possible_.of(id)) {
            add_edge(prerequisite, kDidNotWait);
        }
    }
}

// `outcome` is what the scenario says, if the prerequisite has a task.
void LoggedPlan::add_edge(ObjectId prerequisite, EdgeOutcome outcome) {
    if (matched_.logged(prerequisite) == nullptr) {
        outcome = kDidNotWait;  // Only what is in the frame holds anything back (T4).
        const ExpectedTick expected = expected_[prerequisite];
        if (possible_.may_form_cycle() && visit_of_[prerequisite] == kNoIndex &&
            (expected.is_enabled || unverifiable_.covers(prerequisite, expected))) {
            add_visit(prerequisite);
        }
    } else if (!can_judge(prerequisite) || matched_.is_guess(prerequisite)) {
        outcome = kMayHaveWaited;
    }
    edges_.push_back({{.prerequisite = prerequisite}, outcome});
}

std::span<const LoggedPlan::Wait> LoggedPlan::waits_of(ObjectId id) {
    assert(matched_.logged(id) != nullptr);
    waits_.clear();
    // The guaranteed waits are some of the visit's edges, in the same order.
    std::span<const Graph::Node> guaranteed = constraints_.waits.edges_of(visit_of_[id]);
    for (const auto& [edge, outcome] : reasons_.edges[reasons_.visits[visit_of_[id]].edges]) {
        const bool is_guaranteed = outcome == EdgeOutcome::Waited && !guaranteed.empty() &&
                                   guaranteed.front() == visit_of_[edge.prerequisite];
        guaranteed = guaranteed.subspan(is_guaranteed ? 1 : 0);
        if (outcome != kDidNotWait) {
            waits_.push_back({edge.prerequisite, is_guaranteed});
        }
    }
    assert(guaranteed.empty());
    return waits_;
}

}  // namespace ticksim::enginelog
