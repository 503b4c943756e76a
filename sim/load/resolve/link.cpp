#include "sim/load/resolve/link.hpp"

#include <algorithm>

#include "sim/model/limits.hpp"
#include "sim/model/phrases.hpp"

namespace ticksim {
namespace {

Wanted wanted_for(EdgeCause cause) {
    if (cause == EdgeCause::Controller) {
        return Wanted::Actor;
    }
    return cause == EdgeCause::Attachment ? Wanted::Component : Wanted::TickFunction;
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
    Budget edges{limits::kEdges};
    for (const WrittenList& list : lists_) {
        count(list, edges);
    }
    last_listed_by_ = IdVector<TickId, std::optional<TickId>>(scenario_.ticks.size());
    for (const WrittenList& list : lists_) {
        for (const ActorId actor : list.actors) {
            link(list, actor);
        }
    }
}

void Linker::count(const WrittenList& list, Budget& edges) {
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

bool Linker::waits_for_own_movement(ActorId actor) const {
    return std::ranges::any_of(edges_, [&](const Edge& edge) {
        const TickDeclaration& prerequisite = scenario_.ticks[edge.prerequisite];
        return prerequisite.is_movement && prerequisite.actor == actor;
    });
}

void Linker::link(const WrittenList& list, ActorId actor) {
    const auto dependant = id_at<TickId>(index_of(scenario_.actors[actor].ticks.first) + list.part);
    edges_.clear();
    for (const auto& [reference, cause] : list.edges) {
        for (const Match match : resolver_.resolve(reference, wanted_for(cause), actor)) {
            const Edge edge{match.id, reference.place, cause};
            const bool is_skipped =
                (match.by_pattern && match.id == dependant) ||
                (cause == EdgeCause::Controller && list.part == 0 && waits_for_own_movement(actor));
            if (is_skipped || std::exchange(last_listed_by_[match.id], dependant) == dependant) {
                continue;
            }
            if (can_link(scenario_, dependant, match.id)) {
                edges_.push_back(edge);
                continue;
            }
            scenario_.dropped_edges.push_back({dependant, edge});
            if (cause == EdgeCause::Declared) {
                warn_of_dropped_edge(scenario_, dependant, edge, diagnostics_);
            }
        }
    }
    scenario_.ticks[dependant].prerequisites = scenario_.edges.add(edges_);
}

}  // namespace ticksim
