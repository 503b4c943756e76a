#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/order/frame_view.hpp"

namespace ticksim {

// One tick's use of one value in a frame: a read, a write, or both.
struct ValueUse {
    ObjectId tick{};
    std::uint32_t position = 0;
    const Access* read = nullptr;
    const Access* write = nullptr;

    ValueId value() const { return read != nullptr ? read->value : write->value; }
};

// The values that a frame writes, each with the ticks that use it in the order they ran.
// It costs what ticks, even if a pattern in `reads` matches a whole pool of unspawned actors.
class FrameUses {
public:
    explicit FrameUses(const Scenario& scenario) : number_of_(scenario.values.size(), kNoIndex) {}

    void gather(FrameView& view);

    // In the order of their first writes.
    std::span<const ValueId> written() const { return written_; }
    bool is_written(ValueId value) const { return number_of_[value] != kNoIndex; }

    // Of a written value.
    std::uint32_t number_of(ValueId value) const { return number_of_[value]; }
    std::span<const ValueUse> uses_of(ValueId value) const {
        const std::uint32_t number = number_of_[value];
        return std::span(by_value_).subspan(starts_[number], starts_[number + 1] - starts_[number]);
    }

    // In the order the ticks ran.
    std::span<const ValueUse> all() const { return by_position_; }

private:
    void add_uses_of(ObjectId tick, std::uint32_t position, const AccessIndex& accesses);

    IdVector<ValueId, std::uint32_t> number_of_;  // Its index in written_.
    std::vector<ValueId> written_;
    std::vector<ValueUse> by_position_;
    std::vector<ValueUse> by_value_;
    std::vector<std::uint32_t> starts_;
};

}  // namespace ticksim
