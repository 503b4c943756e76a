#include "sim/engine/tick/cooldown_list.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <vector>

namespace ticksim {
namespace {

// For a few entries: moves the first of the longest to the end, again and again.
void selection_sort(std::span<Cooldown> range) {
    for (; range.size() > 1; range = range.first(range.size() - 1)) {
        std::swap(*std::ranges::max_element(range, {}, &Cooldown::time), range.back());
    }
}

void sink_cooldown(std::span<Cooldown> heap, std::size_t at) {
    for (std::size_t child = 2 * at + 1; child < heap.size(); child = 2 * at + 1) {
        if (child + 1 < heap.size() && heap[child].time <= heap[child + 1].time) {
            ++child;
        }
        if (heap[child].time <= heap[at].time) {
            return;
        }
        std::swap(heap[child], heap[at]);
        at = child;
    }
}

// For a range that partitioning has failed to cut down.
void heap_sort(std::span<Cooldown> range) {
    for (std::size_t parents = range.size() / 2; parents > 0; --parents) {
        sink_cooldown(range, parents - 1);
    }
    for (std::size_t last = range.size() - 1; last > 0; --last) {
        std::swap(range.front(), range[last]);
        sink_cooldown(range.first(last), 0);
    }
}

// Splits the range around its middle entry. Returns the two parts that are left to sort.
std::pair<std::span<Cooldown>, std::span<Cooldown>> partition_cooldowns(std::span<Cooldown> range) {
    std::swap(range.front(), range[range.size() / 2]);
    const Seconds pivot = range.front().time;
    std::size_t left = 0;
    std::size_t right = range.size();
    while (true) {
        do {
            ++left;
        } while (left < range.size() && range[left].time <= pivot);
        do {
            --right;
        } while (right > 0 && range[right].time >= pivot);
        if (left > right) {
            std::swap(range.front(), range[right]);
            return {range.first(right), range.subspan(left)};
        }
        std::swap(range[left], range[right]);
    }
}

}  // namespace

void sort_cooldowns(std::span<Cooldown> cooldowns) {
    constexpr std::size_t kMostForSelectionSort = 8;
    struct Unsorted {
        std::span<Cooldown> range;
        int partitions_left = 0;
    };
    if (cooldowns.size() < 2) {
        return;
    }
    const auto budget = static_cast<int>(2 * std::log(static_cast<double>(cooldowns.size())));
    for (std::vector<Unsorted> pending{{cooldowns, budget}}; !pending.empty();) {
        const auto [range, partitions_left] = pending.back();
        pending.pop_back();
        if (range.size() < 2) {
            continue;
        }
        if (partitions_left == 0) {
            heap_sort(range);
        } else if (range.size() <= kMostForSelectionSort) {
            selection_sort(range);
        } else {
            const auto [shorter, longer] = partition_cooldowns(range);
            pending.push_back({shorter, partitions_left - 1});
            pending.push_back({longer, partitions_left - 1});
        }
    }
    assert(std::ranges::is_sorted(cooldowns, {}, &Cooldown::time));
}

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
