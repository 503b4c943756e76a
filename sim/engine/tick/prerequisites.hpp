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

    std::span<const Edge> of(ObjectId function) const { return lists_[function]; }

    // Most lists have one entry at most, and these read it from a table that stays in the cache.
    std::uint32_t count(ObjectId function) const { return heads_[function].count; }
    ObjectId at(ObjectId function, std::uint32_t position) const {
        return position == 0 ? heads_[function].first : lists_[function][position].prerequisite;
    }

    // Each says whether the list changed.
    bool add(ObjectId function, const Edge& edge);
    bool remove(ObjectId function, ObjectId prerequisite);

    // Gives a newly spawned actor's function the list that its class declares.
    void reset(ObjectId function);

    void clear(ObjectId function);

    // Puts `stand_in` in the place of a prerequisite, if the list has it.
    void replace(ObjectId function, ObjectId prerequisite, ObjectId stand_in);

    // Takes each prerequisite that `is_gone` marks out of all lists, and changes no order.
    void drop(const IdVector<ObjectId, bool>& is_gone);

private:
    // The engine never takes a destroyed prerequisite out of its array, but drop() does, to save
    // memory. A removal fills its gap with the array's last entry, which may be such a one: from
    // [A, B, C, destroyed], removing A leaves B before C. To get that order right, each edge
    // remembers its index in the engine's array.
    struct EditedList {
        std::vector<Edge> edges;
        std::vector<std::uint32_t> indices;  // Ascending.
        std::uint32_t array_length = 0;
        std::unordered_map<ObjectId, std::uint32_t> positions;  // Of a long list only.

        std::size_t find(ObjectId prerequisite);
    };

    // A copy of the start of a list, for count() and at().
    struct Head {
        ObjectId first{};
        std::uint32_t count = 0;
    };

    EditedList& edit(ObjectId function);
    void set(ObjectId function, std::span<const Edge> list);

    const Scenario& scenario_;
    IdVector<ObjectId, std::span<const Edge>> lists_;
    IdVector<ObjectId, Head> heads_;
    std::unordered_map<ObjectId, EditedList> edited_;
    std::uint64_t edge_count_ = 0;
};

}  // namespace ticksim
