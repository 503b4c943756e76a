#pragma once

#include <vector>

#include "sim/load/resolve/references.hpp"

namespace ticksim {

// Turns written edges into prerequisite lists (T2), once all names are known.
class Linker {
public:
    Linker(Scenario& scenario, Resolver& resolver, Diagnostics& diagnostics)
        : scenario_(scenario), resolver_(resolver), diagnostics_(diagnostics) {}

    // Takes the blueprint's edges. `actors` are its copies.
    void add(ActorTemplate& actor_template, IdRange<ActorId> actors);
    void link();

private:
    struct WrittenList {
        IdRange<ActorId> actors;
        std::uint32_t part = 0;
        std::vector<WrittenEdge> edges;
    };

    void count(const WrittenList& list, Budget& edges);
    void link(const WrittenList& list, ActorId actor);
    bool waits_for_own_movement(ActorId actor) const;

    Scenario& scenario_;
    Resolver& resolver_;
    Diagnostics& diagnostics_;
    std::vector<WrittenList> lists_;
    std::vector<Edge> edges_;
    IdVector<TickId, std::optional<TickId>> last_listed_by_;
};

}  // namespace ticksim
