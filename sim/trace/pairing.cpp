#include "sim/trace/pairing.hpp"

namespace ticksim {

// A longest increasing subsequence, by patience sorting.
std::vector<bool> kept_their_order(std::span<const std::uint32_t> old_place_of) {
    std::vector<std::uint32_t> ends;  // The last item of the best subsequence of each length.
    std::vector<std::uint32_t> previous(old_place_of.size(), kUnpaired);
    for (std::uint32_t place = 0; place < old_place_of.size(); ++place) {
        if (old_place_of[place] == kUnpaired) {
            continue;
        }
        const auto end =
            std::ranges::lower_bound(ends, old_place_of[place], {},
                                     [&](std::uint32_t other) { return old_place_of[other]; });
        previous[place] = end == ends.begin() ? kUnpaired : *(end - 1);
        (end == ends.end() ? ends.emplace_back() : *end) = place;
    }
    std::vector<bool> is_kept(old_place_of.size());
    for (std::uint32_t place = ends.empty() ? kUnpaired : ends.back(); place != kUnpaired;
         place = previous[place]) {
        is_kept[place] = true;
    }
    return is_kept;
}

std::vector<std::uint32_t> in_old_order(const Pairing& pairing) {
    std::vector<std::uint32_t> places(pairing.old_place_of.size() + pairing.only_old.size(),
                                      kUnpaired);
    for (std::uint32_t place = 0; place < pairing.old_place_of.size(); ++place) {
        if (pairing.old_place_of[place] != kUnpaired) {
            places[pairing.old_place_of[place]] = place;
        }
    }
    std::erase(places, kUnpaired);
    return places;
}

}  // namespace ticksim
