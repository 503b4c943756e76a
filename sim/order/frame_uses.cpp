#include "sim/order/frame_uses.hpp"

#include <numeric>

namespace ticksim {

void FrameUses::add_uses_of(ObjectId tick, std::uint32_t position, const AccessIndex& accesses) {
    const std::span<const Access> reads = accesses.reads_of(tick);
    const std::span<const Access> writes = accesses.writes_of(tick);
    for (const Access& write : writes) {
        by_position_.push_back({tick, position, find_access(reads, write.value), &write});
    }
    const auto add_read = [&](const Access* read) {
        if (read != nullptr && is_written(read->value) &&
            find_access(writes, read->value) == nullptr) {
            by_position_.push_back({tick, position, read, nullptr});
        }
    };
    constexpr std::size_t kCostOfASearch = 8;
    if (reads.size() <= kCostOfASearch * written_.size()) {
        for (const Access& read : reads) {
            add_read(&read);
        }
    } else {
        for (const ValueId value : written_) {
            add_read(find_access(reads, value));
        }
    }
}

void FrameUses::gather(FrameView& view) {
    if (number_of_.size() == 0) {
        return;
    }
    for (const ValueId value : written_) {
        number_of_[value] = kNoIndex;
    }
    written_.clear();
    by_position_.clear();
    const AccessIndex& accesses = view.accesses();
    number_of_.grow_to(accesses.value_count(), kNoIndex);
    const std::vector<TickRecord>& ticks = view.frame().ticks;
    for (const TickRecord& record : ticks) {
        for (const Access& write : accesses.writes_of(record.tick)) {
            if (!is_written(write.value)) {
                number_of_[write.value] = static_cast<std::uint32_t>(written_.size());
                written_.push_back(write.value);
            }
        }
    }
    for (std::uint32_t position = 0; position < ticks.size(); ++position) {
        if (view.first_tick_of(ticks[position].tick) == position) {
            add_uses_of(ticks[position].tick, position, accesses);
        }
    }

    // A counting sort, filled from the back so that it keeps the order of the ticks.
    starts_.assign(written_.size() + 1, 0);
    for (const ValueUse& use : by_position_) {
        ++starts_[number_of_[use.value()]];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    by_value_.resize(by_position_.size());
    for (auto use = by_position_.rbegin(); use != by_position_.rend(); ++use) {
        by_value_[--starts_[number_of_[use->value()]]] = *use;
    }
}

}  // namespace ticksim
