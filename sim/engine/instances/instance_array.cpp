#include "sim/engine/instances/instance_array.hpp"

#include <bit>
#include <cassert>
#include <tuple>
#include <utility>

namespace ticksim {
namespace {

std::size_t lowest_bit(std::size_t number) { return number & (~number + 1); }

// The position of the set bit that has `rank` others below it.
std::size_t place_of_set_bit(std::uint64_t bits, std::size_t rank) {
    // A word has few holes as a rule, so step over those and not over the set bits.
    for (std::uint64_t holes = ~bits; static_cast<std::size_t>(std::countr_zero(holes)) <= rank;
         holes &= holes - 1) {
        ++rank;
    }
    return rank;
}

}  // namespace

std::size_t LiveCells::holes_before_word(std::size_t word) const {
    std::size_t holes = 0;
    for (; word > 0; word -= lowest_bit(word)) {
        holes += holes_[word - 1];
    }
    return holes;
}

void LiveCells::count_hole(Cell cell, int change) {
    for (std::size_t node = cell / kWordBits + 1; node <= holes_.size(); node += lowest_bit(node)) {
        holes_[node - 1] += static_cast<std::uint32_t>(change);
    }
}

LiveCells::Cell LiveCells::push_back() {
    const auto cell = static_cast<Cell>(cell_count_++);
    if (cell / kWordBits == words_.size()) {
        const std::size_t node = words_.size() + 1;
        holes_.push_back(static_cast<std::uint32_t>(holes_before_word(node - 1) -
                                                    holes_before_word(node - lowest_bit(node))));
        words_.push_back(0);
    }
    words_[cell / kWordBits] |= std::uint64_t{1} << (cell % kWordBits);
    ++size_;
    return cell;
}

void LiveCells::make_hole(Cell cell) {
    assert(cell < cell_count_ && is_live(cell));
    words_[cell / kWordBits] &= ~(std::uint64_t{1} << (cell % kWordBits));
    --size_;
    count_hole(cell, 1);
}

void LiveCells::fill_hole(Cell cell) {
    assert(cell < cell_count_ && !is_live(cell));
    words_[cell / kWordBits] |= std::uint64_t{1} << (cell % kWordBits);
    ++size_;
    count_hole(cell, -1);
}

void LiveCells::erase(Cell cell) {
    if (cell != back()) {
        make_hole(cell);
        return;
    }
    assert(is_live(cell));
    words_[cell / kWordBits] &= ~(std::uint64_t{1} << (cell % kWordBits));
    --size_;
    for (--cell_count_; cell_count_ > 0 && !is_live(back()); --cell_count_) {
        count_hole(back(), -1);
    }
}

LiveCells::Cell LiveCells::cell_at(std::size_t index) const {
    assert(index < size_);
    if (size_ == cell_count_) {
        return static_cast<Cell>(index);
    }
    std::size_t word = 0;
    for (std::size_t span = std::bit_floor(holes_.size()); span > 0; span /= 2) {
        if (word + span <= holes_.size()) {
            const std::size_t live = span * kWordBits - holes_[word + span - 1];
            if (live <= index) {
                index -= live;
                word += span;
            }
        }
    }
    return static_cast<Cell>(word * kWordBits + place_of_set_bit(words_[word], index));
}

std::size_t LiveCells::index_of(Cell cell) const {
    assert(cell < cell_count_ && is_live(cell));
    if (size_ == cell_count_) {
        return cell;
    }
    const std::uint64_t below = (std::uint64_t{1} << (cell % kWordBits)) - 1;
    const auto holes_in_word =
        static_cast<std::size_t>(std::popcount(~words_[cell / kWordBits] & below));
    return cell - holes_before_word(cell / kWordBits) - holes_in_word;
}

namespace {

std::uint64_t hash_of(const Point& point) {
    std::uint64_t hash = 0;
    for (const double coordinate : {point.x, point.y, point.z}) {
        // Adding zero turns -0.0 into the 0.0 that it equals.
        hash = (hash ^ std::bit_cast<std::uint64_t>(coordinate + 0.0));
        hash = (hash ^ (hash >> 32U)) * 0x9E3779B97F4A7C15U;
    }
    return hash ^ (hash >> 32U);
}

bool comes_before(const Point& a, const Point& b) {
    return std::tie(a.z, a.y, a.x) < std::tie(b.z, b.y, b.x);
}

}  // namespace

InstanceId& InstancesByPoint::bucket_for(const Positions& positions, const Point& point) {
    const std::size_t mask = buckets_.size() - 1;
    std::size_t bucket = hash_of(point) & mask;
    while (buckets_[bucket] != kNoId && positions[buckets_[bucket]] != point) {
        bucket = (bucket + 1) & mask;
    }
    return buckets_[bucket];
}

InstanceId InstancesByPoint::find_group(const Positions& positions, InstanceId id) {
    const Point point = positions[id];
    if (buckets_.empty() && (id == InstanceId{0} || comes_before(highest_, point))) {
        highest_ = point;
        return id;
    }
    const std::size_t most_groups = group_count_ + positions.size() - index_of(id);
    if (buckets_.size() <= most_groups * 3 / 2) {
        buckets_.assign(std::bit_ceil(most_groups * 3 / 2 + 1), kNoId);
        for (const InstanceId earlier : groups_.ids()) {
            if (groups_[earlier] == earlier) {
                bucket_for(positions, positions[earlier]) = earlier;
            }
        }
    }
    InstanceId& bucket = bucket_for(positions, point);
    bucket = bucket == kNoId ? id : bucket;
    return bucket;
}

// Puts the next id in `group`, which may be its own.
void InstancesByPoint::join(InstanceId group, std::vector<InstanceId>& sharing) {
    const InstanceId id = groups_.add(group);
    if (group == id) {
        ++group_count_;
        return;
    }
    if (heaps_.try_emplace(group).second) {
        sharing.push_back(group);
    }
    sharing.push_back(id);
}

std::vector<InstanceId> InstancesByPoint::add(const Positions& positions) {
    if (groups_.size() == 0 && positions.size() > 0) {
        groups_.reserve(positions.size());
        // A row needs no look at its points.
        if (positions.starts_with_row()) {
            for (; group_count_ < positions.size(); ++group_count_) {
                groups_.add(id_at<InstanceId>(group_count_));
            }
            highest_ = positions[id_at<InstanceId>(group_count_ - 1)];
        }
    }
    std::vector<InstanceId> sharing;
    while (groups_.size() < positions.size()) {
        join(find_group(positions, groups_.next_id()), sharing);
    }
    return sharing;
}

std::vector<InstanceId> InstancesByPoint::add_at(InstanceId original) {
    std::vector<InstanceId> sharing;
    join(groups_[original], sharing);
    return sharing;
}

void InstancesByPoint::note_cell(InstanceId id, Cell cell) {
    if (heaps_.empty()) {
        return;
    }
    if (const auto heap = heaps_.find(groups_[id]); heap != heaps_.end()) {
        heap->second.push_back(cell);
        std::ranges::push_heap(heap->second, std::greater{});
        ++cells_noted_;
    }
}

void InstancesByPoint::forget_cells() {
    for (auto& [group, heap] : heaps_) {
        heap.clear();
    }
    cells_noted_ = 0;
}

InstanceArray::InstanceArray(const MeshDeclaration& mesh)
    : bodies_can_stray_(strategy_of(mesh.removal).take_out == TakeOut::CopyTransform &&
                        !mesh.sync_transform),
      by_point_(strategy_of(mesh.removal).find_by == FindBy::Position
                    ? std::make_unique<InstancesByPoint>()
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
    if (by_point_) {
        for (const InstanceId id : by_point_->add(positions_)) {
            note_shared(id);
        }
    }
}

void InstanceArray::add_at(InstanceId original) {
    pack_if_wasteful();
    positions_.add_at(original);
    append_entry();
    if (by_point_) {
        for (const InstanceId id : by_point_->add_at(original)) {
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
        by_point_->note_cell(id, drawn_cells_[id]);
    }
}

// Points the look-ups by id at the cell that now holds `entry`, or at kNowhere.
inline void InstanceArray::note_cell(const Entry& entry, Cell cell) {
    drawn_cells_[entry.drawn] = cell;
    if (bodies_can_stray_) {
        body_cells_[entry.body] = cell;
    }
    if (by_point_ && cell != kNowhere) {
        by_point_->note_cell(entry.drawn, cell);
    }
}

// Closes the holes, so that memory follows what stands and not all that has ever been added.
void InstanceArray::pack_if_wasteful() {
    if (!cells_.is_mostly_holes() && !(by_point_ && by_point_->is_mostly_stale(size()))) {
        return;
    }
    if (by_point_) {
        by_point_->forget_cells();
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
    assert(by_point_);
    if (!by_point_->is_shared(id)) {
        return index_of_drawn(id);
    }
    return index_of_cell(by_point_->first_cell(id, [this](Cell cell) {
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
