#pragma once

#include <string>
#include <vector>

#include "sim/order/dependencies.hpp"
#include "sim/order/frame_view.hpp"

namespace ticksim {

struct OrderAdvice {
    std::vector<std::string> causes;  // Why the wanted order is not guaranteed now.
    std::string mend;
    bool has_broken_chain = false;  // Dependencies lead the right way, but one link did not hold.

    // The chain by which the one that should go first depends on the other, if it does.
    std::vector<Dependency> opposing_chain;
    bool engine_opposes = false;  // The engine adds each link of that chain.
};

// How to guarantee the order `wanted`, of two things that both ticked in the frame. The mend is
// for that order alone, whatever else it moves. Each search looks at about `effort` edges at most.
OrderAdvice advise_on_order(const Scenario& scenario, const Dependencies& dependencies,
                            FrameView& view, TickPair wanted, std::size_t effort);

// Whether only the scenario's author asked for this edge, so that the author can remove it.
bool is_removable(const Edge& edge);

// How to make `wanted.later` wait for `wanted.earlier`: with `depends_on` where that can be
// written, and else with an event.
std::string advise_wait(const Scenario& scenario, TickPair wanted);

// "give Camera 'depends_on: [Player, Car]'", where `label` is what to call the dependant.
std::string advise_dependency(const Scenario& scenario, ObjectId dependant, std::string_view label,
                              const std::vector<std::string>& references);

}  // namespace ticksim
