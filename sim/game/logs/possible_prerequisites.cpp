#include "sim/game/logs/possible_prerequisites.hpp"

#include <algorithm>
#include <iterator>

#include "sim/base/strong_components.hpp"
#include "sim/base/text.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim::enginelog {
namespace {

bool has_cycle(const IdVector<ObjectId, std::vector<ObjectId>>& prerequisites) {
    Graph graph;
    std::vector<Graph::Node> targets;
    for (const std::vector<ObjectId>& list : prerequisites) {
        targets.resize(list.size());
        std::ranges::transform(list, targets.begin(), index_of<ObjectId>);
        graph.add_node(targets);
    }
    const std::vector<Graph::Node> labels = strong_components(graph);
    for (const ObjectId id : prerequisites.ids()) {
        for (const ObjectId other : prerequisites[id]) {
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

std::vector<ObjectId> PossiblePrerequisites::functions_reached(Action action,
                                                               const Match& match) const {
    if (spec_of(action).target != TargetKind::Actor) {
        return reached_by(match);
    }
    std::vector<ObjectId> reached;
    for (const ObjectId target : reached_by(match)) {
        for (const ObjectId id : scenario_.actors[*scenario_.ticks[target].actor].ticks) {
            const std::optional<ComponentKind> kind = scenario_.ticks[id].component_kind;
            const bool is_movement =
                kind == ComponentKind::Movement || kind == ComponentKind::CharacterMovement;
            // Possessing reaches the pawn and its movement; spawning and destroying reach all.
            if (id == target || is_movement || !changes_prerequisites(action)) {
                reached.push_back(id);
            }
        }
    }
    return reached;
}

PossiblePrerequisites::PossiblePrerequisites(const Scenario& scenario)
    : scenario_(scenario), added_(scenario.ticks.size()), can_change_(scenario.ticks.size()) {
    add_new_copies();
    LimitCounter edges{limits::kEdges};
    for (const Event& event : scenario.events) {
        if (changes_prerequisites(event.action)) {
            add_those_of(event, edges);
        }
    }
    IdVector<ObjectId, std::vector<ObjectId>> lists;
    for (const ObjectId id : scenario.ticks.ids()) {
        lists.add(of(id));
    }
    may_form_cycle_ = has_cycle(lists);
}

void PossiblePrerequisites::add_new_copies() {
    while (ids_seen_ < scenario_.ticks.size()) {
        const auto id = id_at<ObjectId>(ids_seen_++);
        if (const ObjectId original = template_of(scenario_, id); original != id) {
            copies_[original].push_back(id);
        }
    }
}

ObjectId PossiblePrerequisites::declared_for(ObjectId id) const {
    return index_of(id) < added_.size() ? id : template_of(scenario_, id);
}

std::vector<ObjectId> PossiblePrerequisites::reached_by(const Match& match) const {
    std::vector<ObjectId> reached{match.id};
    if (const auto copies = copies_.find(match.id); copies != copies_.end()) {
        std::ranges::copy_if(copies->second, std::back_inserter(reached), [&](ObjectId id) {
            // Which copy a `#` picks depends on whose event it is.
            return !match.is_template ||
                   scenario_.copy_filters[match.filter].pattern.find('#') != npos ||
                   stands_for(scenario_, match, id, scenario_.ticks[id].actor);
        });
    }
    return reached;
}

std::vector<ObjectId> PossiblePrerequisites::of(ObjectId id) const {
    const bool is_template = is_part_of_template(scenario_, id);
    const std::span<const Edge> written = scenario_.edges[scenario_.ticks[id].prerequisites];
    const std::vector<Edge> declared = is_template ? std::vector(written.begin(), written.end())
                                                   : declared_prerequisites(scenario_, id);
    std::vector<ObjectId> list(declared.size());
    std::ranges::transform(declared, list.begin(), &Edge::prerequisite);
    for (const Match& match : added_[declared_for(id)]) {
        if (match.is_own_part) {
            list.push_back(same_part_of(scenario_, *scenario_.ticks[id].actor, match.id));
            continue;
        }
        const std::vector<ObjectId> reached = reached_by(match);
        list.insert(list.end(), reached.begin(), reached.end());
    }
    return list;
}

void PossiblePrerequisites::add_those_of(const Event& event, LimitCounter& edges) {
    for (const Binding& binding : event.bindings) {
        const std::span<const Match> targets = scenario_.matches[binding.targets];
        const std::span<const Match> all = scenario_.matches[binding.depends_on];
        for (std::size_t at = 0; at < targets.size(); ++at) {
            const std::span<const Match> added = binding.is_one_for_each ? all.subspan(at, 1) : all;
            for (const ObjectId id : functions_reached(event.action, targets[at])) {
                can_change_[id] = true;
                edges.spend(added.size(), event.place);
                for (Match prerequisite : added) {
                    // For a target that is not of `self`, a part of `self` may be that of any copy.
                    prerequisite.is_own_part = prerequisite.is_own_part && targets[at].is_own_part;
                    added_[id].push_back(prerequisite);
                }
            }
        }
    }
}

}  // namespace ticksim::enginelog
