#include "sim/engine/instances/instance_array.hpp"

#include <utility>

namespace ticksim {

InstanceArray::InstanceArray(const MeshDeclaration& mesh)
    : bodies_can_stray_(strategy_of(mesh.removal).take_out == TakeOut::CopyTransform &&
                        !mesh.sync_transform),
      shared_positions_(strategy_of(mesh.removal).find_by == FindBy::Position
                            ? std::make_unique<SharedPositions>()
                            : nullptr) {}

void InstanceArray::add(const Placement& placement) {
    pack_if_wasteful();
    positions_.add(placement);
    if (drawn_cells_.size() == 0) {
        entries_.reserve(positions_.size());
        drawn_cells_.reserve(positions_.size());
    }
    for (std::size_t left = positions_.size() - drawn_cells_.size(); left > 0; --left) {
        append_entry();
    }
    if (shared_positions_) {
        for (const InstanceId id : shared_positions_->add(positions_)) {
            note_shared(id);
        }
    }
}

void InstanceArray::add_at(InstanceId original) {
    pack_if_wasteful();
    positions_.add_at(original);
    append_entry();
    if (shared_positions_) {
        for (const InstanceId id : shared_positions_->add_at(original)) {
            note_shared(id);
        }
    }
}

inline void InstanceArray::append_entry() {
    const Cell cell = cells_.push_back();
    const InstanceId id = drawn_cells_.add(cell);
    assert(cell == entries_.size());
    Entry& entry = entries_.emplace_back();
    entry.drawn = entry.body = entry.custom_data = id;
    if (bodies_can_stray_) {
        body_cells_.add(cell);
    }
}

void InstanceArray::note_shared(InstanceId id) {
    if (is_drawn(id)) {
        shared_positions_->note_cell(id, drawn_cells_[id]);
    }
}

// Points the look-ups by id at the cell that now holds `entry`, or at kNowhere.
inline void InstanceArray::note_cell(const Entry& entry, Cell cell) {
    drawn_cells_[entry.drawn] = cell;
    if (bodies_can_stray_) {
        body_cells_[entry.body] = cell;
    }
    if (shared_positions_ && cell != kNowhere) {
        shared_positions_->note_cell(entry.drawn, cell);
    }
}

// Closes the holes, so that memory follows what stands and not all that has ever been added.
void InstanceArray::pack_if_wasteful() {
    if (!cells_.is_mostly_holes() &&
        !(shared_positions_ && shared_positions_->is_mostly_stale(size()))) {
        return;
    }
    if (shared_positions_) {
        shared_positions_->forget_cells();
    }
    LiveCells packed;
    for_each([&](const Entry& entry) {
        const Cell cell = packed.push_back();
        note_cell(entries_[cell] = entry, cell);
    });
    cells_ = std::move(packed);
    entries_.resize(size());
}

void InstanceArray::clear() {
    for_each([this](const Entry& entry) { note_cell(entry, kNowhere); });
    cells_ = {};
    entries_ = std::vector<Entry>();
}

InstanceArray::Cell InstanceArray::cell_of_body(InstanceId id) const {
    if (index_of(id) >= ids_given()) {
        return kNowhere;
    }
    const Cell cell = bodies_can_stray_ ? body_cells_[id] : drawn_cells_[id];
    assert(cell == kNowhere || entries_[cell].body == id);
    return cell != kNowhere && entries_[cell].solid ? cell : kNowhere;
}

std::optional<std::size_t> InstanceArray::first_drawn_where(InstanceId id) {
    assert(shared_positions_);
    if (!shared_positions_->is_shared(id)) {
        return index_of_drawn(id);
    }
    return index_of_cell(shared_positions_->first_cell(id, [this](Cell cell) {
        return cell < cells_.cell_count() && cells_.is_live(cell)
                   ? std::optional(entries_[cell].drawn)
                   : std::nullopt;
    }));
}

inline InstanceId InstanceArray::erase_cell(Cell cell) {
    const InstanceId id = entries_[cell].drawn;
    note_cell(entries_[cell], kNowhere);
    cells_.erase(cell);
    entries_.resize(cells_.cell_count());
    return id;
}

InstanceId InstanceArray::erase_and_shift(std::size_t index) {
    const Cell cell = cells_.cell_at(index);
    assert(drawn_cells_[entries_[cell].drawn] == cell);
    return erase_cell(cell);
}

InstanceId InstanceArray::erase_and_fill(std::size_t index, Moving moving) {
    assert(moving != Moving::Drawn || bodies_can_stray_);
    // What moves changes places with what it overwrites, and then the last entry goes.
    const Cell gap = cells_.cell_at(index);
    if (gap != cells_.back()) {
        Entry& entry = entries_[gap];
        Entry& last = entries_.back();
        assert(!entry.hidden && !last.hidden);  // A mesh has one strategy: it hides or it removes.
        std::swap(entry.drawn, last.drawn);
        if (moving != Moving::Drawn) {
            std::swap(entry.body, last.body);
        }
        if (moving == Moving::WholeEntry) {
            entry.custom_data = last.custom_data;
        }
        note_cell(entry, gap);
    }
    return erase_cell(cells_.back());
}

InstanceId InstanceArray::hide(std::size_t index, bool keeps_body) {
    Entry& entry = entries_[cells_.cell_at(index)];
    assert(!entry.hidden);
    entry.hidden = true;
    entry.solid = keeps_body;
    return entry.drawn;
}

void InstanceArray::show(InstanceId id) {
    assert(is_drawn(id) && !survives(id));
    Entry& entry = entries_[drawn_cells_[id]];
    entry.hidden = false;
    entry.solid = true;
}

}  // namespace ticksim
