#pragma once

#include <cstdint>
#include <vector>

namespace ticksim {

// Maps between an array's indices and the cells that store its entries. Erasing leaves a hole
// and does not shift, so what is O(n) in the engine costs O(log n) here.
class LiveCells {
public:
    using Cell = std::uint32_t;

    std::size_t size() const { return size_; }
    std::size_t cell_count() const { return cell_count_; }

    bool is_live(Cell cell) const {
        return ((words_[cell / kWordBits] >> (cell % kWordBits)) & 1U) != 0;
    }

    // Adds a live cell after the last live one.
    Cell push_back();
    void erase(Cell cell);

    Cell back() const { return static_cast<Cell>(cell_count_ - 1); }
    Cell cell_at(std::size_t index) const;
    std::size_t index_of(Cell cell) const;

private:
    static constexpr std::uint32_t kWordBits = 64;

    void count_hole(Cell cell, int change);
    std::size_t holes_before_word(std::size_t word) const;

    std::vector<std::uint64_t> words_;  // One bit a cell.
    std::vector<std::uint32_t> holes_;  // A Fenwick tree of the holes in each word.
    std::size_t cell_count_ = 0;        // The last cell is always live.
    std::size_t size_ = 0;
};

}  // namespace ticksim
