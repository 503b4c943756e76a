#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

namespace ticksim {

// A set of ids that is walked in the order of the engine's TSet: a new member takes the slot that
// was freed most recently, or else a new one at the end (T3). That order decides who ticks first.
// With A B C in slots, "remove A, remove B, add A, add B" gives B A C.
template <class Id>
class SparseArray {
public:
    using Slot = std::uint32_t;

    Slot add(Id id) {
        if (free_.empty()) {
            slots_.push_back(id);
            return static_cast<Slot>(slots_.size() - 1);
        }
        const Slot slot = free_.back();
        free_.pop_back();
        slots_[slot] = id;
        return slot;
    }

    void remove(Slot slot) {
        assert(is_taken(slot));
        slots_[slot] = kFree;
        free_.push_back(slot);
    }

    // The slots start afresh, from the first.
    void clear() {
        slots_.clear();
        free_.clear();
    }

    bool empty() const { return slots_.size() == free_.size(); }
    Slot slot_count() const { return static_cast<Slot>(slots_.size()); }
    bool is_taken(Slot slot) const { return slots_[slot] != kFree; }
    Id operator[](Slot slot) const { return slots_[slot]; }

    // Replaces `members` with this set's, in slot order.
    void copy_to(std::vector<Id>& members) const {
        members.resize(slots_.size());
        // No branch: which slots are free is as good as random, and a wrong guess is slow.
        std::size_t count = 0;
        for (const Id id : slots_) {
            members[count] = id;
            count += static_cast<std::size_t>(id != kFree);
        }
        members.resize(count);
    }

private:
    static constexpr Id kFree{~0U};

    std::vector<Id> slots_;
    std::vector<Slot> free_;
};

}  // namespace ticksim
