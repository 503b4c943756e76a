#include "sim/load/resolve/link.hpp"

#include <algorithm>

#include "sim/model/limits.hpp"
#include "sim/model/phrases.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

ReferenceKind wanted_for(EdgeCause cause) {
    if (cause == EdgeCause::Controller) {
        return ReferenceKind::Actor;
    }
    return cause == EdgeCause::Attachment ? ReferenceKind::Component : ReferenceKind::TickFunction;
}

}  // namespace

void Linker::add(ActorTemplate& actor_template, IdRange<ActorId> actors) {
    for (std::uint32_t part = 0; part < actor_template.parts.size(); ++part) {
        if (!actor_template.parts[part].edges.empty() && actors.first != actors.last) {
            lists_.push_back({actors, part, std::move(actor_template.parts[part].edges)});
        }
    }
}

void Linker::link() {
    // All are counted before any is made, so that a pattern past the limit costs no memory.
    LimitCounter edges{limits::kEdges};
    for (const WrittenList& list : lists_) {
        count(list, edges);
    }
    last_listings_ = IdVector<ObjectId, LastListing>(scenario_.ticks.size());
    for (const WrittenList& list : lists_) {
        for (const ActorId actor : list.actors) {
            link(list, actor);
        }
    }
}

void Linker::count(const WrittenList& list, LimitCounter& edges) {
    const std::uint64_t copies = index_of(list.actors.last) - index_of(list.actors.first);
    for (const auto& [reference, cause] : list.edges) {
        edges.spend(copies, reference.place);
        if (reference.text.find('*') == std::string::npos) {
            continue;
        }
        for (const ActorId actor : list.actors) {
            const std::size_t matches =
                resolver_.resolve(reference, wanted_for(cause), actor).size();
            edges.spend(std::max<std::size_t>(matches, 1) - 1, reference.place);
        }
    }
}

void Linker::link(const WrittenList& list, ActorId actor) {
    const auto dependant =
        id_at<ObjectId>(index_of(scenario_.actors[actor].ticks.first) + list.part);
    edges_.clear();
    for (const auto& [reference, cause] : list.edges) {
        for (const Match match :
             resolver_.resolve(reference, wanted_for(cause), actor, dependant)) {
            if (is_from_class(scenario_, match.id) && !match.is_own_part) {
                refuse_edge_to_spawned(reference, cause, match.id);
                break;
            }
            note_parent(list, actor, {match.id, reference.place, cause}, match);
            const bool is_left_to_movement =
                cause == EdgeCause::Controller && list.part == 0 &&
                !waits_for_controller_itself(scenario_.actors[actor], edges_);
            if (!is_left_to_movement && !(match.by_pattern && match.id == dependant)) {
                add_edge(dependant, {match.id, reference.place, cause});
            }
        }
    }
    scenario_.ticks[dependant].prerequisites = scenario_.edges.add(edges_);
}

// Keeps what an actor is possessed by or a component attached to, and what a `#` leaves open.
void Linker::note_parent(const WrittenList& list, ActorId actor, const Edge& edge,
                         const Match& match) {
    const bool is_controller = edge.cause == EdgeCause::Controller;
    if (match.filter != CopyFilterId{}) {
        SpawnedClass& spawned = scenario_.spawned_classes[*scenario_.actors[actor].spawned_class];
        spawned.numbered_edges[edge.place] = match.filter;
        if (is_controller || edge.cause == EdgeCause::Attachment) {
            spawned.numbered_parents.push_back({is_controller ? 0 : list.part, match});
        }
    } else if (is_controller) {
        scenario_.actors[actor].controller = match.id;
    } else if (edge.cause == EdgeCause::Attachment) {
        scenario_.ticks[id_at<ObjectId>(index_of(scenario_.actors[actor].ticks.first) + list.part)]
            .attach_parent = match.id;
    }
}

void Linker::refuse_edge_to_spawned(const Reference& reference, EdgeCause cause, ObjectId spawned) {
    Action instead = cause == EdgeCause::Attachment ? Action::Attach : Action::AddDependency;
    instead = cause == EdgeCause::Controller ? Action::Possess : instead;
    if (refused_.insert(reference.place).second) {
        diagnostics_.error(
            reference.place,
            fmt::format("{} matches {}, which is spawned from a class and does not exist yet",
                        in_quotes(reference.text), scenario_.names[spawned]),
            fmt::format("use an event with 'do: {}' once it is spawned, as in its BeginPlay",
                        word_for(instead)));
    }
}

void Linker::add_edge(ObjectId dependant, const Edge& edge) {
    LastListing& last = last_listings_[edge.prerequisite];
    if (last.dependant == dependant) {
        if (last.position && edge.cause != EdgeCause::Declared) {
            edges_[*last.position].is_also_hidden =
                edges_[*last.position].cause == EdgeCause::Declared;
        }
        return;
    }
    last = {dependant};
    if (can_link(scenario_, dependant, edge.prerequisite)) {
        last.position = static_cast<std::uint32_t>(edges_.size());
        edges_.push_back(edge);
        return;
    }
    scenario_.dropped_edges.push_back({dependant, edge});
}

}  // namespace ticksim
