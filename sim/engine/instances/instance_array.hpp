#pragma once

#include <cassert>
#include <memory>
#include <optional>
#include <vector>

#include "sim/engine/instances/live_cells.hpp"
#include "sim/engine/instances/positions.hpp"
#include "sim/engine/instances/shared_positions.hpp"

namespace ticksim {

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

    std::unique_ptr<SharedPositions> shared_positions_;
};

}  // namespace ticksim
