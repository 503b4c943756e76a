#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/model/ids.hpp"

namespace ticksim {

// The set of actors that are alive, as one bit each. A second row of bits says which words of the
// first are not zero, so that next() steps over 4,096 dead or unspawned actors at a time.
class LivingActors {
public:
    explicit LivingActors(std::size_t count)
        : bits_(count / kBits + 2), words_(bits_.size() / kBits + 1) {}

    void add(ActorId actor) {
        const std::size_t word = index_of(actor) / kBits;
        bits_[word] |= bit(index_of(actor));
        words_[word / kBits] |= bit(word);
    }

    void remove(ActorId actor) {
        const std::size_t word = index_of(actor) / kBits;
        bits_[word] &= ~bit(index_of(actor));
        words_[word / kBits] &= ~(bits_[word] == 0 ? bit(word) : 0);
    }

    // The first one from `first` on.
    std::optional<ActorId> next(ActorId first) const {
        std::size_t word = index_of(first) / kBits;
        std::uint64_t found = bits_[word] & ~(bit(index_of(first)) - 1);
        if (found == 0) {
            std::size_t group = ++word / kBits;
            std::uint64_t words = words_[group] & ~(bit(word) - 1);
            while (words == 0) {
                if (++group == words_.size()) {
                    return std::nullopt;
                }
                words = words_[group];
            }
            word = group * kBits + lowest(words);
            found = bits_[word];
        }
        return id_at<ActorId>(word * kBits + lowest(found));
    }

private:
    static constexpr std::size_t kBits = 64;

    static std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << (index % kBits); }
    static std::size_t lowest(std::uint64_t bits) {
        return static_cast<std::size_t>(std::countr_zero(bits));
    }

    std::vector<std::uint64_t> bits_;
    std::vector<std::uint64_t> words_;
};

}  // namespace ticksim
