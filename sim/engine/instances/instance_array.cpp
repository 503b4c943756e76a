#include "sim/engine/instances/instance_array.hpp"

#include <algorithm>
#include <functional>

namespace ticksim {

void InstanceArray::add(const Placement& placement) {
    const InstanceId first = whereabouts_.next_id();
    positions_.add(placement);
    if (first == InstanceId{0}) {
        entries_.reserve(positions_.size());
        whereabouts_.reserve(positions_.size());
    }
    for (const InstanceId id : IdRange<InstanceId>{first, id_at<InstanceId>(positions_.size())}) {
        const Cell cell = cells_.push_back();
        entries_.resize(cell);
        entries_.push_back({id, id, id});
        whereabouts_.add({.body = cell});
        if (searchable_) {
            note_twin(id);
        }
        note_drawn(id, cell);
    }
}

void InstanceArray::note_twin(InstanceId id) {
    const InstanceId first = positions_.first_at_same_point(id);
    first_twin_.add(first);
    if (first != id && twin_cells_.try_emplace(first).second &&
        whereabouts_[first].drawn != kNowhere) {
        twin_cells_[first].push_back(whereabouts_[first].drawn);
    }
}

void InstanceArray::note_drawn(InstanceId id, Cell cell) {
    whereabouts_[id].drawn = cell;
    if (twin_cells_.empty()) {
        return;
    }
    if (const auto twins = twin_cells_.find(first_twin_[id]); twins != twin_cells_.end()) {
        twins->second.push_back(cell);
        std::ranges::push_heap(twins->second, std::greater{});
    }
}

std::optional<std::size_t> InstanceArray::first_drawn_where(InstanceId id) {
    const auto twins = twin_cells_.find(first_twin_[id]);
    if (twins == twin_cells_.end()) {
        return index_of_drawn(id);
    }
    for (std::vector<Cell>& heap = twins->second; !heap.empty(); heap.pop_back()) {
        const Cell cell = heap.front();
        if (cells_.is_live(cell) && first_twin_[entries_[cell].drawn] == twins->first) {
            return cells_.index_of(cell);
        }
        std::ranges::pop_heap(heap, std::greater{});
    }
    return std::nullopt;
}

bool InstanceArray::survives(InstanceId id) const {
    const Cell cell = whereabouts_[id].drawn;
    return cell != kNowhere && !entries_[cell].hidden;
}

bool InstanceArray::has_body(InstanceId id) const {
    return index_of(id) < ids_given() && whereabouts_[id].body != kNowhere;
}

std::optional<std::size_t> InstanceArray::index_of_cell(Cell cell) const {
    return cell == kNowhere ? std::nullopt : std::optional(cells_.index_of(cell));
}

std::optional<std::size_t> InstanceArray::index_of_drawn(InstanceId id) const {
    return index_of_cell(whereabouts_[id].drawn);
}

std::optional<std::size_t> InstanceArray::index_of_body(InstanceId id) const {
    return has_body(id) ? index_of_cell(whereabouts_[id].body) : std::nullopt;
}

InstanceId InstanceArray::erase_and_shift(std::size_t index) {
    const Cell cell = cells_.cell_at(index);
    const Entry& entry = entries_[cell];
    whereabouts_[entry.drawn].drawn = kNowhere;
    whereabouts_[entry.body].body = kNowhere;
    cells_.erase(cell);
    return entry.drawn;
}

InstanceId InstanceArray::erase_and_fill(std::size_t index, Moving moving) {
    // What moves changes places with what it overwrites, and then the last entry goes.
    const Cell gap = cells_.cell_at(index);
    if (gap != cells_.back()) {
        Entry& entry = entries_[gap];
        Entry& last = entries_[cells_.back()];
        std::swap(entry.drawn, last.drawn);
        note_drawn(entry.drawn, gap);
        if (moving != Moving::Drawn) {
            std::swap(entry.body, last.body);
            whereabouts_[entry.body].body = gap;
        }
        if (moving == Moving::WholeEntry) {
            entry.custom_data = last.custom_data;
        }
    }
    return erase_and_shift(size() - 1);
}

InstanceId InstanceArray::hide(std::size_t index) {
    Entry& entry = entries_[cells_.cell_at(index)];
    entry.hidden = true;
    whereabouts_[entry.body].body = kNowhere;
    return entry.drawn;
}

}  // namespace ticksim
