#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "sim/engine/instances/live_cells.hpp"
#include "sim/engine/instances/positions.hpp"

namespace ticksim {

// An instanced mesh's array (I1), with the few edits that every strategy is made of.
class InstanceArray {
public:
    struct Entry {
        InstanceId drawn{};
        InstanceId body{};  // Gone while the entry is hidden.
        InstanceId custom_data{};
        bool hidden = false;
    };

    // What of the last entry moves into a gap.
    enum class Moving : std::uint8_t { Drawn, DrawnAndBody, WholeEntry };

    // Only an array that is `searchable` answers first_drawn_where().
    explicit InstanceArray(bool searchable) : searchable_(searchable) {}

    void add(const Placement& placement);

    std::size_t size() const { return cells_.size(); }
    std::size_t ids_given() const { return positions_.size(); }
    bool in_range(InstanceIndex index) const {
        return index >= 0 && static_cast<std::size_t>(index) < size();
    }
    const Entry& operator[](std::size_t index) const { return entries_[cells_.cell_at(index)]; }
    Point position_of(InstanceId id) const { return positions_[id]; }

    bool survives(InstanceId id) const;
    bool has_body(InstanceId id) const;
    std::optional<std::size_t> index_of_drawn(InstanceId id) const;
    std::optional<std::size_t> index_of_body(InstanceId id) const;

    // The first entry drawn at the position of `id`, which may itself be gone.
    std::optional<std::size_t> first_drawn_where(InstanceId id);

    // Each returns the id that is drawn no more.
    InstanceId erase_and_shift(std::size_t index);
    InstanceId erase_and_fill(std::size_t index, Moving moving);
    InstanceId hide(std::size_t index);

    template <class Visit>
    void for_each(Visit visit) const {
        for (LiveCells::Cell cell = 0; cell < cells_.cell_count(); ++cell) {
            if (cells_.is_live(cell)) {
                visit(entries_[cell]);
            }
        }
    }

private:
    using Cell = LiveCells::Cell;
    static constexpr Cell kNowhere = ~Cell{0};

    struct Whereabouts {
        Cell drawn = kNowhere;
        Cell body = kNowhere;
    };

    std::optional<std::size_t> index_of_cell(Cell cell) const;
    void note_twin(InstanceId id);
    void note_drawn(InstanceId id, Cell cell);

    bool searchable_;
    Positions positions_;
    LiveCells cells_;
    std::vector<Entry> entries_;  // By cell.
    IdVector<InstanceId, Whereabouts> whereabouts_;

    // For a search. Ids that share a position are twins, filed under the first of them, with a
    // min-heap of the cells where any of them was drawn. Stale cells are dropped when met.
    IdVector<InstanceId, InstanceId> first_twin_;
    std::unordered_map<InstanceId, std::vector<Cell>> twin_cells_;
};

}  // namespace ticksim
