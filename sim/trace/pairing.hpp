#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace ticksim {

inline constexpr std::uint32_t kUnpaired = ~0U;

// Which items of two lists are the same thing. Of equal items, the k-th pairs with the k-th.
struct Pairing {
    std::vector<std::uint32_t> old_place_of;  // By place in the new list.
    std::vector<std::uint32_t> only_old;
};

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

}  // namespace ticksim
