#include "sim/engine/tick/cooldown_list.hpp"

#include <cassert>

namespace ticksim {

CooldownList::CooldownList(std::size_t tick_count)
    : end_(id_at<TickId>(tick_count)), entries_(tick_count + 1, Entry{end_, end_}) {}

void CooldownList::post(TickId id, Seconds cooldown) {
    if (!is_posted(id)) {
        entries_[id].inbox_position = static_cast<std::uint32_t>(inbox_.size());
        inbox_.emplace_back();
    }
    inbox_[entries_[id].inbox_position] = {id, cooldown};
}

void CooldownList::file_inbox() {
    sort_cooldowns(inbox_);
    Seconds total;
    TickId cursor = first();
    for (const auto [id, cooldown] : inbox_) {
        while (cursor != end_ && total + entries_[cursor].gap <= cooldown) {
            total = total + entries_[cursor].gap;
            cursor = entries_[cursor].next;
        }
        Entry& after = entries_[cursor];
        const Seconds gap = cooldown - total;
        entries_[id] = {.next = cursor, .previous = after.previous, .gap = gap};
        entries_[after.previous].next = id;
        after.previous = id;
        after.gap = after.gap - gap;
        total = total + gap;
    }
    inbox_.clear();
}

void CooldownList::unlink(TickId id) {
    const Entry& entry = entries_[id];
    assert(entries_[entry.previous].next == id && entries_[entry.next].previous == id);
    entries_[entry.previous].next = entry.next;
    entries_[entry.next].previous = entry.previous;
}

void CooldownList::withdraw(TickId id) {
    Entry& entry = entries_[id];
    if (is_posted(id)) {
        // The last takes its place, which changes what the sort makes of equal cooldowns.
        inbox_[entry.inbox_position] = inbox_.back();
        entries_[inbox_.back().tick].inbox_position = entry.inbox_position;
        entry.inbox_position = kNotPosted;
        inbox_.pop_back();
        return;
    }
    entries_[entry.next].gap = entries_[entry.next].gap + entry.gap;
    unlink(id);
}

void CooldownList::count_down(Seconds delta, std::vector<Cooldown>& due) {
    Seconds total;
    for (TickId id = first(); id != end_; id = first()) {
        Seconds& gap = entries_[id].gap;
        // A cooldown that ends exactly on a frame boundary waits one more frame.
        if (total + gap >= delta) {
            gap = gap - (delta - total);
            return;
        }
        total = total + gap;
        due.push_back({id, total});
        unlink(id);
    }
}

std::vector<Cooldown> CooldownList::take_for_pause(
    const std::function<bool(TickId)>& ticks_when_paused) {
    std::vector<Cooldown> taken;
    Seconds total;
    for (TickId id = first(); id != end_; id = entries_[id].next) {
        total = total + entries_[id].gap;
        if (ticks_when_paused(id)) {
            taken.push_back({id, total});
            withdraw(id);
            total = total - entries_[id].gap;
        }
    }
    return taken;
}

Seconds CooldownList::time_left(TickId id) const {
    if (is_posted(id)) {
        return inbox_[entries_[id].inbox_position].time;
    }
    Seconds total;
    for (TickId before = first(); before != id; before = entries_[before].next) {
        assert(before != end_);
        total = total + entries_[before].gap;
    }
    return total + entries_[id].gap;
}

}  // namespace ticksim
