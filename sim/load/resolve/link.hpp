#pragma once

#include <set>
#include <vector>

#include "sim/load/names/references.hpp"
#include "sim/load/read/actor_template.hpp"

namespace ticksim {

// Turns written edges into prerequisite lists (T2), once all names are known.
class Linker {
public:
    Linker(Scenario& scenario, Resolver& resolver, Diagnostics& diagnostics)
        : scenario_(scenario), resolver_(resolver), diagnostics_(diagnostics) {}

    // Takes the template's edges. `actors` are its copies.
    void add(ActorTemplate& actor_template, IdRange<ActorId> actors);
    void link();

private:
    struct WrittenList {
        IdRange<ActorId> actors;
        std::uint32_t part = 0;
        std::vector<WrittenEdge> edges;
    };

    // The list that last named a prerequisite, and where in it, so that a repeat is seen at once.
    struct LastListing {
        std::optional<ObjectId> dependant;
        std::optional<std::uint32_t> position;  // None if the edge was dropped.
    };

    void count(const WrittenList& list, LimitCounter& edges);
    void link(const WrittenList& list, ActorId actor);
    void note_parent(const WrittenList& list, ActorId actor, const Edge& edge, const Match& match);
    void refuse_edge_to_spawned(const Reference& reference, EdgeCause cause, ObjectId spawned);
    void add_edge(ObjectId dependant, const Edge& edge);

    Scenario& scenario_;
    Resolver& resolver_;
    Diagnostics& diagnostics_;
    std::vector<WrittenList> lists_;
    std::vector<Edge> edges_;
    std::set<SourceOffset> refused_;
    IdVector<ObjectId, LastListing> last_listings_;
};

}  // namespace ticksim
