#include "sim/order/guaranteed_constraints.hpp"

#include <algorithm>
#include <numeric>

#include "sim/model/groups.hpp"

namespace ticksim {
namespace {

using Node = Graph::Node;

// The edges between visits that `keep(dependant, prerequisite, outcome)` accepts.
template <class Keep>
Graph graph_of(const Reasons& reasons, const IdVector<TickId, std::uint32_t>& visit_of, Keep keep) {
    Graph graph;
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

// Raises each group until no edge could move one any later. A group can rise seven times at most.
void raise_along(const Graph& could_wait, const Reasons& reasons, std::vector<TickGroup>& starts) {
    const Graph dependants = could_wait.reversed();
    std::vector<Node> pending(starts.size());
    std::iota(pending.begin(), pending.end(), 0U);
    while (!pending.empty()) {
        const Node node = pending.back();
        pending.pop_back();
        for (const Node dependant : dependants.edges_of(node)) {
            const TickGroup start = start_group(reasons.visits[dependant].own_group, starts[node]);
            if (start > starts[dependant]) {
                starts[dependant] = start;
                pending.push_back(dependant);
            }
        }
    }
}

}  // namespace

GuaranteedConstraints guaranteed_constraints(const Reasons& reasons,
                                             const IdVector<TickId, std::uint32_t>& visit_of) {
    const std::vector<Visit>& visits = reasons.visits;

    // Visits end after those they lead to, so without an edge that points forward there is no
    // cycle.
    bool may_have_cycle = false;
    const Graph lists = graph_of(reasons, visit_of, [&](Node from, Node to, EdgeOutcome) {
        may_have_cycle = may_have_cycle || to >= from;
        return true;
    });
    const std::vector<Node> labels =
        may_have_cycle ? strong_components(lists) : std::vector<Node>{};

    GuaranteedConstraints plan;
    plan.waits = graph_of(reasons, visit_of, [&](Node from, Node to, EdgeOutcome outcome) {
        return outcome == EdgeOutcome::Waited && (labels.empty() || labels[from] != labels[to]);
    });
    for (Node node = 0; node < visits.size(); ++node) {
        TickGroup earliest = visits[node].earliest_open;
        for (const Node prerequisite : plan.waits.edges_of(node)) {
            earliest = std::max(earliest, plan.earliest_start[prerequisite]);
        }
        plan.earliest_start.push_back(start_group(visits[node].own_group, earliest));
        plan.latest_end.push_back(visits[node].group);
    }
    if (may_have_cycle) {
        const auto could_wait = [&](Node from, Node to, EdgeOutcome outcome) {
            return visits[from].has_task && visits[to].has_task &&
                   (outcome == EdgeOutcome::Waited || outcome == EdgeOutcome::ClosedCycle);
        };
        raise_along(graph_of(reasons, visit_of, could_wait), reasons, plan.latest_end);
    }
    for (Node node = 0; node < visits.size(); ++node) {
        const TickGroup end = end_group(plan.latest_end[node], visits[node].own_end_group);
        // DuringPhysics does not block, so its ticks may run on until EndPhysics is over.
        plan.latest_end[node] = end == TickGroup::DuringPhysics ? TickGroup::EndPhysics : end;
    }
    return plan;
}

}  // namespace ticksim
