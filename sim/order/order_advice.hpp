#pragma once

#include <string>
#include <vector>

#include "sim/order/dependencies.hpp"
#include "sim/order/guarantees.hpp"

namespace ticksim {

struct OrderAdvice {
    std::vector<std::string> causes;  // Why what looks like a guarantee is none.
    std::string mend;
    bool is_one_dependency = false;  // The mend is no more than a `depends_on`.
};

// How to make sure of the order `wanted`, of two things that both ticked in the frame. It looks at
// no more than about `effort` edges in each search.
OrderAdvice advise_on_order(const Scenario& scenario, const Dependencies& dependencies,
                            const Frame& frame, TickPair wanted, std::size_t effort);

// "give Camera 'depends_on: [Player, Car]'", where `label` is what to call the dependant.
std::string advise_dependency(const Scenario& scenario, TickId dependant, std::string_view label,
                              const std::vector<std::string>& references);

// A name as it can be pasted into YAML, in quotes if it needs them.
std::string as_yaml(std::string_view name);

}  // namespace ticksim
