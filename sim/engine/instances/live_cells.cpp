#include "sim/engine/instances/live_cells.hpp"

#include <bit>
#include <cassert>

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

}  // namespace ticksim
