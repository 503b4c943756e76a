#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

// Lining up an old list with a new one. Every comparison of traces stands on these two steps.
namespace ticksim {

inline constexpr std::uint32_t kUnpaired = ~0U;

// Which items of two lists are the same thing. From [A, B, C] to [C, D, A], `old_place_of` is
// [2, kUnpaired, 0] and `only_old` is [1].
struct Pairing {
    std::vector<std::uint32_t> old_place_of;  // By place in the new list.
    std::vector<std::uint32_t> only_old;

    bool is_complete() const {
        return only_old.empty() && std::ranges::count(old_place_of, kUnpaired) == 0;
    }
};

// Pairs the items that have equal keys. Of several with one key, the k-th pairs with the k-th.
template <class Item, class KeyOf>
Pairing pair_up(const std::vector<Item>& before, const std::vector<Item>& after, KeyOf key_of) {
    const auto sorted_places = [&](const std::vector<Item>& items) {
        std::vector<std::uint32_t> places(items.size());
        std::iota(places.begin(), places.end(), 0U);
        std::ranges::stable_sort(places, {},
                                 [&](std::uint32_t place) { return key_of(items[place]); });
        return places;
    };
    const std::vector<std::uint32_t> new_places = sorted_places(after);
    Pairing pairing{.old_place_of = std::vector<std::uint32_t>(after.size(), kUnpaired)};
    auto candidate = new_places.begin();
    for (const std::uint32_t place : sorted_places(before)) {
        const auto key = key_of(before[place]);
        while (candidate != new_places.end() && key_of(after[*candidate]) < key) {
            ++candidate;
        }
        if (candidate != new_places.end() && key_of(after[*candidate]) == key) {
            pairing.old_place_of[*candidate++] = place;
        } else {
            pairing.only_old.push_back(place);
        }
    }
    std::ranges::sort(pairing.only_old);
    return pairing;
}

// Marks, by place in the new list, the largest set of paired items that kept their order among
// themselves. The rest are the fewest that can be said to have moved.
std::vector<bool> kept_their_order(std::span<const std::uint32_t> old_place_of);

// The places in the new list of the paired items, in the order that the old list had them.
std::vector<std::uint32_t> in_old_order(const Pairing& pairing);

}  // namespace ticksim
