#pragma once

#include <cstdint>
#include <vector>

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

}  // namespace ticksim
