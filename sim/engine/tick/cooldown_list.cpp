#include "sim/engine/tick/cooldown_list.hpp"

#include <cassert>

namespace ticksim {

void CooldownList::post(ObjectId id, Seconds cooldown) {
    if (!is_posted(id)) {
        positions_[id].in_inbox = static_cast<std::uint32_t>(inbox_.size());
        inbox_.emplace_back();
    }
    inbox_[positions_[id].in_inbox] = {id, cooldown};
}

void CooldownList::insert(ObjectId id, Seconds gap, EntryId before) {
    if (unused_.empty()) {
        unused_.push_back(links_.add({}));
        entries_.add({});
    }
    const EntryId entry = unused_.back();
    unused_.pop_back();
    links_[entry] = {before, gap};
    entries_[entry] = {std::exchange(entries_[before].previous, entry), id};
    links_[entries_[entry].previous].next = entry;
    positions_[id] = {.in_list = entry};
}

void CooldownList::unlink(EntryId entry) {
    const EntryId previous = entries_[entry].previous;
    const EntryId next = links_[entry].next;
    assert(entry != kEnd && links_[previous].next == entry && entries_[next].previous == entry);
    links_[previous].next = next;
    entries_[next].previous = previous;
    unused_.push_back(entry);
}

void CooldownList::file_inbox() {
    sort_cooldowns(inbox_);
    Seconds total;
    EntryId cursor = first();
    for (const auto [id, cooldown] : inbox_) {
        while (cursor != kEnd && total + links_[cursor].gap <= cooldown) {
            total = total + links_[cursor].gap;
            cursor = links_[cursor].next;
        }
        const Seconds gap = cooldown - total;
        insert(id, gap, cursor);
        links_[cursor].gap = links_[cursor].gap - gap;
        total = total + gap;
    }
    inbox_.clear();
}

void CooldownList::withdraw(ObjectId id) {
    Position& position = positions_[id];
    if (is_posted(id)) {
        // The last takes its place, which changes what the sort makes of equal cooldowns.
        inbox_[position.in_inbox] = inbox_.back();
        positions_[inbox_.back().tick].in_inbox = position.in_inbox;
        position.in_inbox = kNotPosted;
        inbox_.pop_back();
        return;
    }
    assert(entries_[position.in_list].tick == id);
    const Link link = links_[position.in_list];
    links_[link.next].gap = links_[link.next].gap + link.gap;
    unlink(position.in_list);
}

void CooldownList::count_down(Seconds delta, std::vector<Cooldown>& due) {
    Seconds total;
    for (EntryId entry = first(); entry != kEnd; entry = first()) {
        Seconds& gap = links_[entry].gap;
        // A cooldown that ends exactly on a frame boundary waits one more frame.
        if (total + gap >= delta) {
            gap = gap - (delta - total);
            return;
        }
        total = total + gap;
        due.push_back({entries_[entry].tick, total});
        unlink(entry);
    }
}

std::vector<Cooldown> CooldownList::take_for_pause(
    const std::function<bool(ObjectId)>& ticks_when_paused) {
    std::vector<Cooldown> taken;
    Seconds total;
    for (EntryId entry = first(); entry != kEnd;) {
        const Link link = links_[entry];
        total = total + link.gap;
        if (const ObjectId id = entries_[entry].tick; ticks_when_paused(id)) {
            taken.push_back({id, total});
            withdraw(id);
            total = total - link.gap;
        }
        entry = link.next;
    }
    return taken;
}

Seconds CooldownList::time_left(ObjectId id) const {
    const Position position = positions_[id];
    if (is_posted(id)) {
        return inbox_[position.in_inbox].time;
    }
    Seconds total;
    for (EntryId before = first(); before != position.in_list; before = links_[before].next) {
        assert(before != kEnd);
        total = total + links_[before].gap;
    }
    return total + links_[position.in_list].gap;
}

}  // namespace ticksim
