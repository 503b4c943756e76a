#include "sim/engine/tick/cooldown_sort.hpp"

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

}  // namespace ticksim
