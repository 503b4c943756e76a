#include "sim/order/frame_uses.hpp"

#include <numeric>

namespace ticksim {

void FrameUses::gather(FrameView& view) {
    if (values_.size() == 0) {
        return;
    }
    for (const ValueId value : written_) {
        values_[value] = {};
    }
    written_.clear();
    const AccessIndex& accesses = view.accesses();
    values_.grow_to(accesses.value_count());
    const std::vector<TickRecord>& ticks = view.frame().ticks;
    for (std::uint32_t position = 0; position < ticks.size(); ++position) {
        const ObjectId tick = ticks[position].tick;
        if (view.first_tick_of(tick) != position) {
            continue;
        }
        for (const Access& write : accesses.writes_of(tick)) {
            if (!is_written(write.value)) {
                values_[write.value] = {.number = static_cast<std::uint32_t>(written_.size()),
                                        .first_writer = tick,
                                        .first_position = position};
                written_.push_back(write.value);
            }
            ++values_[write.value].writers;
        }
    }
}

// A counting sort, filled from the back so that it keeps the order of the ticks.
void FrameUses::sort_by_value() {
    starts_.assign(written_.size() + 1, 0);
    for (const ValueUse& use : by_position_) {
        ++starts_[values_[use.value()].number];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    by_value_.resize(by_position_.size());
    for (auto use = by_position_.rbegin(); use != by_position_.rend(); ++use) {
        by_value_[--starts_[values_[use->value()].number]] = *use;
    }
}

std::size_t FrameUses::count() const {
    std::size_t total = 0;
    for (const ValueId value : written_) {
        total += values_[value].users;
    }
    return total;
}

}  // namespace ticksim
