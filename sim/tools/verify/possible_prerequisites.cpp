#include "sim/tools/verify/possible_prerequisites.hpp"

#include <algorithm>

#include "sim/base/strong_components.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::enginelog {
namespace {

bool has_cycle(const IdVector<TickId, std::vector<TickId>>& prerequisites) {
    Graph graph;
    std::vector<Graph::Node> targets;
    for (const std::vector<TickId>& list : prerequisites) {
        targets.resize(list.size());
        std::ranges::transform(list, targets.begin(), index_of<TickId>);
        graph.add_node(targets);
    }
    const std::vector<Graph::Node> labels = strong_components(graph);
    for (const TickId id : prerequisites.ids()) {
        for (const TickId other : prerequisites[id]) {
            if (labels[index_of(id)] == labels[index_of(other)]) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

bool changes_prerequisites(Action action) {
    return spec_of(action).prerequisite.kind != TargetKind::None || action == Action::Detach ||
           action == Action::Unpossess;
}

std::vector<TickId> functions_reached(const Scenario& scenario, Action action, TickId target) {
    if (spec_of(action).target != TargetKind::Actor) {
        return {target};
    }
    std::vector<TickId> reached;
    for (const TickId id : scenario.actors[*scenario.ticks[target].actor].ticks) {
        const std::optional<ComponentKind> kind = scenario.ticks[id].component_kind;
        const bool is_movement =
            kind == ComponentKind::Movement || kind == ComponentKind::CharacterMovement;
        // Possessing reaches the pawn and its movement; spawning and destroying reach all.
        if (id == target || is_movement || !changes_prerequisites(action)) {
            reached.push_back(id);
        }
    }
    return reached;
}

PossiblePrerequisites::PossiblePrerequisites(const Scenario& scenario)
    : lists_(scenario.ticks.size()), can_change_(scenario.ticks.size()) {
    for (const TickId id : scenario.ticks.ids()) {
        for (const Edge& edge : scenario.edges[scenario.ticks[id].prerequisites]) {
            lists_[id].push_back(edge.prerequisite);
        }
    }
    LimitCounter edges{limits::kEdges};
    for (const Event& event : scenario.events) {
        if (changes_prerequisites(event.action)) {
            add_those_of(event, scenario, edges);
        }
    }
    may_form_cycle_ = has_cycle(lists_);
}

void PossiblePrerequisites::add_those_of(const Event& event, const Scenario& scenario,
                                         LimitCounter& edges) {
    for (const Binding& binding : event.bindings) {
        const std::span<const Match> targets = scenario.matches[binding.targets];
        const std::span<const Match> all = scenario.matches[binding.depends_on];
        for (std::size_t at = 0; at < targets.size(); ++at) {
            const std::span<const Match> added = binding.is_one_for_each ? all.subspan(at, 1) : all;
            for (const TickId id : functions_reached(scenario, event.action, targets[at].id)) {
                can_change_[id] = true;
                edges.spend(added.size(), event.place);
                for (const Match prerequisite : added) {
                    lists_[id].push_back(prerequisite.id);
                }
            }
        }
    }
}

}  // namespace ticksim::enginelog
