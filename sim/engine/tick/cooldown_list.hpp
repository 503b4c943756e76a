#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sim/model/ids.hpp"
#include "sim/model/time.hpp"

namespace ticksim {

struct Cooldown {
    ObjectId tick{};
    Seconds time;
};

// Sorts by time, shortest first, with the very swaps that the engine's sort makes (T3). That sort
// is not stable, and where it leaves equal cooldowns is the order in which they next tick: three
// equal ones A B C come out as B C A.
void sort_cooldowns(std::span<Cooldown> cooldowns);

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
    explicit CooldownList(std::size_t tick_count)
        : links_(1), entries_(1), positions_(tick_count) {}

    void grow_to(std::size_t tick_count) { positions_.grow_to(tick_count); }

    bool is_posted(ObjectId id) const { return positions_[id].in_inbox != kNotPosted; }
    std::span<const Cooldown> inbox() const { return inbox_; }

    // For one that is posted already, this replaces its cooldown.
    void post(ObjectId id, Seconds cooldown);
    void file_inbox();

    // Takes a function out of the list or the inbox.
    void withdraw(ObjectId id);

    bool has_any_due(Seconds delta) const { return first() != kEnd && links_[first()].gap < delta; }

    // Lets `delta` pass. Those that fall due leave the list, and are added to `due` with the time
    // that each had left.
    void count_down(Seconds delta, std::vector<Cooldown>& due);

    // For a paused frame: takes those that `ticks_when_paused` accepts out of the list, and returns
    // them with the time that each had left.
    std::vector<Cooldown> take_for_pause(const std::function<bool(ObjectId)>& ticks_when_paused);

    // Walks the list, so it is for explanations only.
    Seconds time_left(ObjectId id) const;

private:
    enum class EntryId : std::uint32_t {};

    static constexpr EntryId kEnd{0};  // Closes the list into a ring. Its gap means nothing.
    static constexpr std::uint32_t kNotPosted = ~0U;

    // Filing walks most of the list in each frame, so what it reads of an entry is kept apart from
    // the rest, and packed.
    struct Link {
        EntryId next{};
        Seconds gap;
    };

    struct Entry {
        EntryId previous{};
        ObjectId tick{};
    };

    struct Position {
        EntryId in_list{};
        std::uint32_t in_inbox = kNotPosted;
    };

    EntryId first() const { return links_[kEnd].next; }
    void insert(ObjectId id, Seconds gap, EntryId before);
    void unlink(EntryId entry);

    IdVector<EntryId, Link> links_;
    IdVector<EntryId, Entry> entries_;
    std::vector<EntryId> unused_;
    IdVector<ObjectId, Position> positions_;
    std::vector<Cooldown> inbox_;
};

}  // namespace ticksim
