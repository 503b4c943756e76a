#include "sim/tools/verify/expected_frame.hpp"

#include <algorithm>

#include "sim/base/diagnostics.hpp"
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

ExpectedFrame::ExpectedFrame(const Scenario& scenario)
    : scenario_(scenario),
      ticks_(scenario.ticks.size()),
      possible_(scenario.ticks.size()),
      changing_(scenario.ticks.size()) {
    Budget edges{limits::kEdges};
    for (const TickId id : scenario.ticks.ids()) {
        for (const Edge& edge : scenario.edges[scenario.ticks[id].prerequisites]) {
            possible_[id].push_back(edge.prerequisite);
        }
    }
    for (const Event& event : scenario.events) {
        if (event.action != Action::AddDependency && event.action != Action::RemoveDependency) {
            continue;
        }
        for (const Binding& binding : event.bindings) {
            for (const Match target : scenario.matches[binding.targets]) {
                changing_[target.id] = true;
                edges.spend(binding.depends_on.count, event.place);
                for (const Match prerequisite : scenario.matches[binding.depends_on]) {
                    possible_[target.id].push_back(prerequisite.id);
                }
            }
        }
    }
    may_have_cycles_ = has_cycle(possible_);
}

void ExpectedFrame::read(const Frame& frame, const Reasons& reasons, const WorldState& world) {
    reasons_ = &reasons;
    for (const TickId id : ticks_.ids()) {
        const TickFunction& function = world.function(id);
        ticks_[id] = {.is_enabled = function.is_enabled(),
                      .on_interval = function.interval > Seconds{0} || function.has_cooled,
                      .own_group = function.group,
                      .own_end_group = function.end_group};
    }
    for (const Visit& visit : reasons.visits) {
        ExpectedTick& expected = ticks_[visit.tick];
        expected.visit = &visit;
        expected.is_enabled = true;
        expected.own_group = visit.own_group;
        expected.own_end_group = visit.own_end_group;
    }
    order_.clear();
    for (const Turn& turn : reasons.turns) {
        if (is_tick_function(scenario_.ticks[turn.tick].kind)) {
            ticks_[turn.tick].turn = &turn;
            order_.push_back(turn.tick);
        }
    }
    for (const EventRecord& event : frame.events) {
        if (event.ignored || !event.target || (!event.by && event.event)) {
            continue;
        }
        // What went in mid-frame was still there when the frame was planned.
        if (event.action == Action::Destroy) {
            for (const TickId id : scenario_.actors[*scenario_.ticks[*event.target].actor].ticks) {
                ticks_[id].is_enabled = ticks_[id].is_changed_mid_frame = true;
            }
        } else if (event.action != Action::Spawn) {
            ExpectedTick& expected = ticks_[*event.target];
            expected.is_changed_mid_frame = true;
            expected.is_enabled = expected.is_enabled || event.action == Action::DisableTick;
        }
    }
}

}  // namespace ticksim::enginelog
