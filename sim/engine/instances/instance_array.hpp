// An instanced mesh's array, and the two indexes that make its edits and searches quick.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "sim/engine/instances/positions.hpp"

namespace ticksim {

// Maps between an array's indices and the cells that store its entries. Erasing leaves a hole
// and does not shift, so what is O(n) in the engine costs O(log n) here. With five cells and
// cell 1 erased, index 1 is cell 2, and cell 4 is index 3.
class LiveCells {
public:
    using Cell = std::uint32_t;
    static constexpr Cell kNowhere = ~Cell{0};

    std::size_t size() const { return size_; }
    std::size_t cell_count() const { return cell_count_; }

    bool is_live(Cell cell) const {
        return ((words_[cell / kWordBits] >> (cell % kWordBits)) & 1U) != 0;
    }

    // Whether the holes are so many that the owner should pack its cells anew.
    bool is_mostly_holes() const { return cell_count_ > 2 * size_ + kWordBits; }

    // Adds a live cell after the last one.
    Cell push_back();

    // Makes a hole, and then drops any holes at the end, so that back() is live.
    void erase(Cell cell);

    // These two keep every cell's number, for an owner whose cells stand for ids.
    void make_hole(Cell cell);
    void fill_hole(Cell cell);

    Cell back() const { return static_cast<Cell>(cell_count_ - 1); }
    Cell cell_at(std::size_t index) const;
    std::size_t index_of(Cell cell) const;

private:
    static constexpr std::uint32_t kWordBits = 64;

    void count_hole(Cell cell, int change);
    std::size_t holes_before_word(std::size_t word) const;

    std::vector<std::uint64_t> words_;  // One bit a cell.
    std::vector<std::uint32_t> holes_;  // A Fenwick tree of the holes in each word.
    std::size_t cell_count_ = 0;
    std::size_t size_ = 0;
};

// The instances that stand at exactly the same point as another. `removal: search` takes the first
// entry at a position, and this finds that entry without the scan that the game would make.
// Ids at one point form a group, named after the lowest of them. A group of two or more keeps a
// min-heap of the cells in which its members were drawn; cells that are out of date are dropped
// when they come to the top.
class InstancesByPoint {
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

// An instanced mesh's array (I1), with the few edits that every strategy is made of.
// It answers both ways: which id is at an index, and at which index an id is. From [0, 1, 2, 3],
// erase_and_shift(1) leaves [0, 2, 3], and erase_and_fill(1, ...) leaves [0, 3, 2].
class InstanceArray {
public:
    // Whose transform, collision and custom data one index holds. A careless swap parts them.
    struct Entry {
        InstanceId drawn{};
        InstanceId body{};
        InstanceId custom_data{};
        bool hidden = false;
        bool solid = true;  // Its body is there.
    };

    // What of the last entry moves into a gap.
    enum class Moving : std::uint8_t { Drawn, DrawnAndBody, WholeEntry };

    // It starts empty. The declaration says only which look-ups its strategy will need.
    explicit InstanceArray(const MeshDeclaration& mesh);

    void add(const Placement& placement);
    void add_at(InstanceId original);

    // Takes every entry out. Ids go on counting.
    void clear();

    std::size_t size() const { return cells_.size(); }
    std::size_t ids_given() const { return positions_.size(); }
    bool in_range(InstanceIndex index) const {
        return index >= 0 && static_cast<std::size_t>(index) < size();
    }
    const Entry& operator[](std::size_t index) const { return entries_[cells_.cell_at(index)]; }
    const Positions& positions() const { return positions_; }

    // These take any id, even one that was never given. A hidden entry counts as drawn.
    bool is_drawn(InstanceId id) const { return cell_drawing(id) != kNowhere; }
    bool survives(InstanceId id) const {
        return is_drawn(id) && !entries_[drawn_cells_[id]].hidden;
    }
    bool has_body(InstanceId id) const { return cell_of_body(id) != kNowhere; }
    std::optional<std::size_t> index_of_drawn(InstanceId id) const {
        return index_of_cell(cell_drawing(id));
    }
    std::optional<std::size_t> index_of_body(InstanceId id) const {
        return index_of_cell(cell_of_body(id));
    }

    // The first entry drawn at the position of `id`, which may itself be gone. Only for a mesh
    // whose strategy finds by position.
    std::optional<std::size_t> first_drawn_where(InstanceId id);

    // Each returns the id that is seen no more.
    InstanceId erase_and_shift(std::size_t index);
    InstanceId erase_and_fill(std::size_t index, Moving moving);
    InstanceId hide(std::size_t index, bool keeps_body);

    // Undoes hide().
    void show(InstanceId id);

    // In the order of the array.
    template <class Visit>
    void for_each(Visit visit) const {
        for (Cell cell = 0; cell < cells_.cell_count(); ++cell) {
            if (cells_.is_live(cell)) {
                visit(entries_[cell]);
            }
        }
    }

private:
    using Cell = LiveCells::Cell;
    static constexpr Cell kNowhere = LiveCells::kNowhere;

    Cell cell_drawing(InstanceId id) const {
        return index_of(id) < drawn_cells_.size() ? drawn_cells_[id] : kNowhere;
    }
    Cell cell_of_body(InstanceId id) const;
    std::optional<std::size_t> index_of_cell(Cell cell) const {
        return cell == kNowhere ? std::nullopt : std::optional(cells_.index_of(cell));
    }
    void append_entry();
    InstanceId erase_cell(Cell cell);
    void note_shared(InstanceId id);
    void note_cell(const Entry& entry, Cell cell);
    void pack_if_wasteful();

    Positions positions_;
    LiveCells cells_;
    std::vector<Entry> entries_;  // By cell.
    IdVector<InstanceId, Cell> drawn_cells_;

    // Kept only where a body can be left behind; elsewhere it is in the cell that draws it.
    bool bodies_can_stray_;
    IdVector<InstanceId, Cell> body_cells_;

    std::unique_ptr<InstancesByPoint> by_point_;
};

}  // namespace ticksim
