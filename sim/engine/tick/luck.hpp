#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace ticksim {

// Makes each choice that the engine does not promise (T11). Without a seed it chooses as a single
// game thread would; with one it makes other legal choices, the same on every machine.
class Luck {
public:
    Luck() = default;
    explicit Luck(std::uint64_t seed) : state_(seed) {}

    bool is_shuffled() const { return state_.has_value(); }

    // One of `choices`, of which the first is the game thread's.
    std::size_t pick(std::size_t choices) {
        if (!state_) {
            return 0;
        }
        // SplitMix64, because the standard's distributions differ between libraries.
        std::uint64_t bits = *state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return static_cast<std::size_t>((bits ^ (bits >> 31U)) % choices);
    }

    // Shuffles the items, if the run is shuffled.
    template <class T>
    void arrange(std::span<T> items) {
        for (std::size_t i = 0; is_shuffled() && i + 1 < items.size(); ++i) {
            std::swap(items[i], items[i + pick(items.size() - i)]);
        }
    }

private:
    std::optional<std::uint64_t> state_;
};

}  // namespace ticksim
