#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace plain {

// T3's slots: whatever joins takes the most recently freed slot, or else a new one at the end.
class Slots {
public:
    bool has(std::size_t item) const { return std::ranges::count(slots_, std::optional(item)) > 0; }
    std::size_t size() const { return slots_.size(); }
    std::optional<std::size_t> at(std::size_t slot) const { return slots_.at(slot); }

    void join(std::size_t item) {
        if (freed_.empty()) {
            slots_.emplace_back(item);
        } else {
            slots_[freed_.back()] = item;
            freed_.pop_back();
        }
    }

    // Does nothing if the item holds no slot.
    void leave(std::size_t item) {
        for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
            if (slots_[slot] == item) {
                slots_[slot].reset();
                freed_.push_back(slot);
            }
        }
    }

    std::vector<std::size_t> in_order() const {
        std::vector<std::size_t> items;
        for (const std::optional<std::size_t>& slot : slots_) {
            if (slot) {
                items.push_back(*slot);
            }
        }
        return items;
    }

private:
    std::vector<std::optional<std::size_t>> slots_;
    std::vector<std::size_t> freed_;
};

}  // namespace plain
