#pragma once

#include <array>
#include <bit>

#include "sim/model/frame.hpp"

namespace ticksim {

// Caches a text or a hash that is made from a tick's group and dt. A frame has few such pairs, and
// spelling a float takes far longer than all else that is done for a tick.
template <class T>
class GroupAndDtCache {
public:
    template <class Make>
    const T& get(const TickRecord& tick, Make make) {
        const std::uint64_t key = std::uint64_t{std::bit_cast<std::uint32_t>(tick.dt.value)} << 8U |
                                  static_cast<std::uint8_t>(tick.step);
        Entry& entry = entries_[(key * 0x9E3779B97F4A7C15U) >> (64U - kBits)];
        if (entry.key != key) {
            entry = {key, make(tick)};
        }
        return entry.value;
    }

private:
    static constexpr unsigned kBits = 8;

    struct Entry {
        std::uint64_t key = ~std::uint64_t{0};
        T value{};
    };

    std::array<Entry, 1U << kBits> entries_;
};

}  // namespace ticksim
