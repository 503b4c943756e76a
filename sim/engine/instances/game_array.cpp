#include "sim/engine/instances/game_array.hpp"

#include <cassert>
#include <utility>

namespace ticksim {

void GameArray::put(InstanceId id, Cell cell) {
    owners_[cell] = id;
    cell_of_[id] = cell;
}

void GameArray::pack() {
    LiveCells packed;
    for (Cell cell = 0; cell < cells_.cell_count(); ++cell) {
        if (cells_.is_live(cell)) {
            put(owners_[cell], packed.push_back());
        }
    }
    cells_ = std::move(packed);
}

void GameArray::write(std::size_t index, InstanceId id) {
    assert(id == cell_of_.next_id() && index <= cells_.size());
    if (cells_.is_mostly_holes()) {
        pack();
    }
    cell_of_.add(LiveCells::kNowhere);
    if (index < cells_.size()) {
        assert(kind_ == GameTable::Fixed);  // The others are as long as the mesh.
        cell_of_[(*this)[index]] = LiveCells::kNowhere;
        put(id, cells_.cell_at(index));
        return;
    }
    const Cell cell = cells_.push_back();
    owners_.resize(cells_.cell_count());
    put(id, cell);
}

void GameArray::take_out(std::size_t index) {
    if (kind_ == GameTable::Fixed) {
        return;
    }
    const Cell cell = cells_.cell_at(index);
    const InstanceId gone = owners_[cell];
    if (kind_ == GameTable::Swap) {
        put(owners_[cells_.back()], cell);
    }
    cell_of_[gone] = LiveCells::kNowhere;
    cells_.erase(kind_ == GameTable::Swap ? cells_.back() : cell);
}

void GameArray::clear() {
    for (Cell cell = 0; cell < cells_.cell_count(); ++cell) {
        if (cells_.is_live(cell)) {
            cell_of_[owners_[cell]] = LiveCells::kNowhere;
        }
    }
    cells_ = {};
    owners_ = std::vector<InstanceId>();
}

std::optional<std::size_t> GameArray::find(InstanceId id) const {
    if (index_of(id) >= cell_of_.size() || cell_of_[id] == LiveCells::kNowhere) {
        return std::nullopt;
    }
    return cells_.index_of(cell_of_[id]);
}

}  // namespace ticksim
