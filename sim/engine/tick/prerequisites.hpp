#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "sim/model/scenario.hpp"

namespace ticksim {

// Each tick function's list of prerequisites (T2). A list is read straight from the scenario until
// an event edits it, and is copied then.
class Prerequisites {
public:
    explicit Prerequisites(const Scenario& scenario);

    std::span<const Edge> of(TickId function) const { return lists_[function]; }

    // Most lists have one entry at most, and these read it from a table that stays in the cache.
    std::uint32_t count(TickId function) const { return heads_[function].count; }
    TickId at(TickId function, std::uint32_t position) const {
        return position == 0 ? heads_[function].first : lists_[function][position].prerequisite;
    }

    // Each says whether the list changed.
    bool add(TickId function, const Edge& edge);
    bool remove(TickId function, TickId prerequisite);

    // Gives a newly spawned actor's function the list that its class declares.
    void reset(TickId function);

    void clear(TickId function);

    // Puts `stand_in` in the place of a prerequisite, if the list has it.
    void replace(TickId function, TickId prerequisite, TickId stand_in);

    // Takes each prerequisite that `is_gone` marks out of all lists, and changes no order.
    void drop(const IdVector<TickId, bool>& is_gone);

private:
    // In the engine a destroyed prerequisite stays in the array for good, and so can be the last
    // one, which a removal moves into its gap. So each edge here has its index in that array.
    struct EditedList {
        std::vector<Edge> edges;
        std::vector<std::uint32_t> indices;  // Ascending.
        std::uint32_t array_length = 0;
        std::unordered_map<TickId, std::uint32_t> positions;  // Of a long list only.

        std::size_t find(TickId prerequisite);
    };

    struct Head {
        TickId first{};
        std::uint32_t count = 0;
    };

    EditedList& edit(TickId function);
    void set(TickId function, std::span<const Edge> list);

    const Scenario& scenario_;
    IdVector<TickId, std::span<const Edge>> lists_;
    IdVector<TickId, Head> heads_;
    std::unordered_map<TickId, EditedList> edited_;
    std::uint64_t edge_count_ = 0;
};

}  // namespace ticksim
