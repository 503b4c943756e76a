#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "sim/engine/instances/live_cells.hpp"
#include "sim/engine/instances/positions.hpp"

namespace ticksim {

// The instances that stand at exactly the same point as another. `removal: search` takes the first
// entry at a position, and this finds that entry without the scan that the game would make.
// Ids at one point form a group, named after the lowest of them. A group of two or more keeps a
// min-heap of the cells in which its members were drawn; cells that are out of date are dropped
// when they come to the top.
class SharedPositions {
public:
    using Cell = LiveCells::Cell;

    // add() takes in all the ids that `positions` has gained, and add_at() one new id at the point
    // of `original`. Each returns the ids that now share a point. Call note_cell() for those.
    std::vector<InstanceId> add(const Positions& positions);
    std::vector<InstanceId> add_at(InstanceId original);

    void note_cell(InstanceId id, Cell cell);

    bool is_shared(InstanceId id) const { return !heaps_.empty() && heaps_.contains(groups_[id]); }

    // The lowest cell that draws a member of the group of `id`, which must be shared.
    // `drawn_in(cell)` gives the id that a cell draws now, or nothing.
    template <class DrawnIn>
    Cell first_cell(InstanceId id, DrawnIn drawn_in) {
        for (std::vector<Cell>& heap = heaps_.at(groups_[id]); !heap.empty(); heap.pop_back()) {
            const std::optional<InstanceId> drawn = drawn_in(heap.front());
            if (drawn && groups_[*drawn] == groups_[id]) {
                return heap.front();
            }
            std::ranges::pop_heap(heap, std::greater{});
        }
        return LiveCells::kNowhere;
    }

    // Whether the heaps may hold so many old cells that they should be filled anew.
    bool is_mostly_stale(std::size_t entries) const {
        return cells_noted_ > 2 * (entries + heaps_.size());
    }
    void forget_cells();

private:
    static constexpr InstanceId kNoId{~std::uint32_t{0}};

    InstanceId find_group(const Positions& positions, InstanceId id);
    void join(InstanceId group, std::vector<InstanceId>& sharing);
    InstanceId& bucket_for(const Positions& positions, const Point& point);

    IdVector<InstanceId, InstanceId> groups_;
    std::size_t group_count_ = 0;
    std::unordered_map<InstanceId, std::vector<Cell>> heaps_;
    std::size_t cells_noted_ = 0;

    // Rows and grids come in ascending order, which proves their points distinct at no cost. The
    // hash table, from a point to its group, is built only once a point is out of order.
    Point highest_;
    std::vector<InstanceId> buckets_;
};

}  // namespace ticksim
