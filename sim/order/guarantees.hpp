#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/model/frame.hpp"
#include "sim/order/guaranteed_constraints.hpp"

namespace ticksim {

struct TickPair {
    TickId earlier{};
    TickId later{};
};

// One link of the chain that guarantees an order.
struct OrderLink {
    TickPair ticks;
    bool by_step = false;  // Otherwise the later one waited for the earlier, or was made to join.
    Step earlier_ends{};
    Step later_starts{};
};

// Tells guaranteed order from luck in one frame (T11). It answers for the ticks it is asked
// about, and never works out all pairs. A timer that fired more than once stands for its first
// call.
class Guarantees {
public:
    explicit Guarantees(std::size_t tick_count);

    void read(const Reasons& reasons);

    // A pair, one from each list, whose order is not guaranteed. All must have had a turn.
    std::optional<TickPair> find_luck(std::span<const TickId> earlier,
                                      std::span<const TickId> later) const;

    bool is_guaranteed(TickId earlier, TickId later) const {
        return !find_luck({&earlier, 1}, {&later, 1});
    }

    // A quick test that sees only chains of one link, and so may miss a guarantee.
    bool is_plainly_guaranteed(TickId earlier, TickId later) const;

    // For each turn, a bit for each of `earlier` (64 at most) that it is guaranteed to follow.
    std::vector<std::uint64_t> followers_of(std::span<const TickId> earlier) const;
    std::uint32_t turn_of(TickId tick) const { return turn_of_[tick]; }

    // Empty if the order is not guaranteed.
    std::vector<OrderLink> chain(TickId earlier, TickId later) const;

    // Whether `other`, some of this frame's ticks in another order, breaks no guarantee.
    bool allows(std::span<const TickRecord> other) const;

private:
    // A step's place in the frame. Each round of NewlySpawned has its own.
    using Rank = std::uint8_t;

    struct Bounds {
        TickId tick{};
        Rank start = 0;  // It starts no earlier than this, and ends no later than that.
        Rank end = 0;
    };

    template <class T, class Join>
    std::vector<T> pass_on(const std::vector<T>& own, std::uint32_t first, Join join) const;

    std::optional<TickPair> find_luck_from(std::span<const TickId> earlier,
                                           std::span<const TickId> later) const;

    IdVector<TickId, std::uint32_t> visit_of_;
    IdVector<TickId, std::uint32_t> turn_of_;
    std::vector<Bounds> turns_;
    Graph must_follow_;  // From each turn to those it waited for or that made it join.
};

}  // namespace ticksim
