#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "sim/model/scenario.hpp"

namespace ticksim {

// Each function's prerequisite list (T2). It is the scenario's own until an event edits it.
class Prerequisites {
public:
    explicit Prerequisites(const Scenario& scenario);

    std::span<const Edge> of(TickId function) const { return lists_[function]; }

    // Each says whether the list changed.
    bool add(TickId function, const Edge& edge);
    bool remove(TickId function, TickId prerequisite);

private:
    struct EditedList {
        std::vector<Edge> edges;
        std::unordered_map<TickId, std::uint32_t> positions;  // Of a long list only.

        std::size_t find(TickId prerequisite);
    };

    EditedList& edit(TickId function);

    IdVector<TickId, std::span<const Edge>> lists_;
    std::unordered_map<TickId, EditedList> edited_;
};

}  // namespace ticksim
