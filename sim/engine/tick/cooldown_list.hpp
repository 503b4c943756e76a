#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sim/engine/tick/cooldown_sort.hpp"

namespace ticksim {

// The tick functions that are waiting for their interval to pass, soonest first (T3).
//
// Like the engine, each entry stores only the gap to the entry before it: cooldowns of 0.1 s and
// 0.25 s are stored as 0.1 and 0.15. The rounding of those gaps decides which frame ticks, so the
// order of the arithmetic here is part of the rules.
//
// A new cooldown is first *posted* to an inbox, and does not count down until the inbox is *filed*
// into the list. A paused frame does not file, which is why an interval stalls in a pause.
class CooldownList {
public:
    explicit CooldownList(std::size_t tick_count);

    bool is_posted(TickId id) const { return entries_[id].inbox_position != kNotPosted; }
    std::span<const Cooldown> inbox() const { return inbox_; }

    // For one that is posted already, this replaces its cooldown.
    void post(TickId id, Seconds cooldown);
    void file_inbox();

    // Takes a function out of the list or the inbox.
    void withdraw(TickId id);

    bool has_any_due(Seconds delta) const {
        return first() != end_ && entries_[first()].gap < delta;
    }

    // Lets `delta` pass. Those that fall due leave the list, and are added to `due` with the time
    // that each had left.
    void count_down(Seconds delta, std::vector<Cooldown>& due);

    // For a paused frame: takes those that `ticks_when_paused` accepts out of the list, and returns
    // them with the time that each had left.
    std::vector<Cooldown> take_for_pause(const std::function<bool(TickId)>& ticks_when_paused);

    // Walks the list, so it is for explanations only.
    Seconds time_left(TickId id) const;

private:
    static constexpr std::uint32_t kNotPosted = ~0U;

    struct Entry {
        TickId next{};
        TickId previous{};
        Seconds gap;
        std::uint32_t inbox_position = kNotPosted;
    };

    TickId first() const { return entries_[end_].next; }
    void unlink(TickId id);

    TickId end_;  // An extra entry that closes the list into a ring. Its gap means nothing.
    IdVector<TickId, Entry> entries_;
    std::vector<Cooldown> inbox_;
};

}  // namespace ticksim
