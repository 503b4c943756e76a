#include "sim/order/guaranteed_constraints.hpp"

#include <algorithm>
#include <numeric>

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
    const auto was_passed_over = [&](EdgeOutcome outcome) {
        return outcome == EdgeOutcome::ClosedCycle ||
               (outcome == EdgeOutcome::AlreadyDone && reasons.inherits_end_groups);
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

GuaranteedConstraints guaranteed_constraints(const Reasons& reasons,
                                             const IdVector<ObjectId, std::uint32_t>& visit_of) {
    const std::vector<Visit>& visits = reasons.visits;
    const std::vector<Node> labels = cycle_labels(reasons, visit_of);
    GuaranteedConstraints plan;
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

}  // namespace ticksim
