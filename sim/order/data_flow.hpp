#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "sim/base/strong_components.hpp"
#include "sim/order/frame_view.hpp"

namespace ticksim {

// One tick's use of one value in a frame: a read, a write, or both.
struct ReadOrWrite {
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
    // What a frame does to one value.
    struct Written {
        std::uint32_t number = kNoIndex;  // Its index in written().
        std::uint32_t writers = 0;
        ObjectId first_writer{};
        std::uint32_t first_position = 0;
        std::uint32_t users = 0;  // Known after list(), which counts even those that it leaves out.
    };

    explicit FrameUses(const Scenario& scenario) : values_(scenario.values.size()) {}

    // Finds the values that are written.
    void gather(FrameView& view);

    // In the order of their first writes.
    std::span<const ValueId> written() const { return written_; }
    bool is_written(ValueId value) const { return values_[value].number != kNoIndex; }
    const Written& operator[](ValueId value) const { return values_[value]; }

    // Lists the uses of those values, for uses_of() and all(). A read by a tick that does not also
    // write the value is left out unless `is_wanted(read, position)`.
    template <class IsWanted>
    void list(FrameView& view, IsWanted is_wanted);

    // Of a written value.
    std::span<const ReadOrWrite> uses_of(ValueId value) const {
        const std::uint32_t number = values_[value].number;
        return std::span(by_value_).subspan(starts_[number], starts_[number + 1] - starts_[number]);
    }

    // In the order the ticks ran.
    std::span<const ReadOrWrite> all() const { return by_position_; }

    // How many uses there are, listed or not.
    std::size_t count() const;

private:
    // Whether the value is written in this frame, but not by the reader, whose `writes` these are.
    bool is_only_read(const Access& read, std::span<const Access> writes) const {
        const Written& value = values_[read.value];
        return value.writers == 1 ? value.first_writer != read.tick
                                  : value.writers > 1 && find_access(writes, read.value) == nullptr;
    }
    void sort_by_value();

    IdVector<ValueId, Written> values_;
    std::vector<ValueId> written_;
    std::vector<ReadOrWrite> by_position_;
    std::vector<ReadOrWrite> by_value_;
    std::vector<std::uint32_t> starts_;
};

template <class IsWanted>
void FrameUses::list(FrameView& view, IsWanted is_wanted) {
    constexpr std::size_t kCostOfASearch = 8;
    const AccessIndex& accesses = view.accesses();
    const std::vector<TickRecord>& ticks = view.frame().ticks;
    by_position_.clear();
    for (const ValueId value : written_) {
        values_[value].users = values_[value].writers;
    }
    for (std::uint32_t position = 0; position < ticks.size(); ++position) {
        const ObjectId tick = ticks[position].tick;
        if (view.first_tick_of(tick) != position) {
            continue;
        }
        const std::span<const Access> reads = accesses.reads_of(tick);
        const std::span<const Access> writes = accesses.writes_of(tick);
        for (const Access& write : writes) {
            by_position_.push_back({tick, position, find_access(reads, write.value), &write});
        }
        const bool searches = reads.size() > kCostOfASearch * written_.size();
        const std::size_t count = searches ? written_.size() : reads.size();
        for (std::size_t i = 0; i < count; ++i) {
            const Access* read = searches ? find_access(reads, written_[i]) : &reads[i];
            if (read == nullptr || !is_only_read(*read, writes)) {
                continue;
            }
            ++values_[read->value].users;
            if (is_wanted(*read, position)) {
                by_position_.push_back({tick, position, read, nullptr});
            }
        }
    }
    sort_by_value();
}

// A value that goes from one tick to another.
struct FlowLink {
    const ReadOrWrite* write = nullptr;
    const ReadOrWrite* read = nullptr;

    bool lags() const { return read->position < write->position; }
};

// How values flow from tick to tick in one frame. It shows what single stale reads cannot: that
// reads and writes form a loop, so that one link must lag, or that lags add up along a chain.
// Two ticks that both read and write one value have no link, since either may go first.
class DataFlow {
public:
    DataFlow(const FrameUses& uses, std::size_t tick_count);

    // Takes a read as meant to lag, which breaks each loop through it.
    void cut(const Access* read) { cut_.insert(read); }

    // A shortest loop that this read closes by lagging, or nothing. The read's own link is last.
    std::vector<FlowLink> loop_closed_by(const ReadOrWrite& read) const;

    // The chain that ends in this read and has the most links that lag, counting for each value
    // only its quickest way here. It looks at a bounded part of the graph.
    std::vector<FlowLink> longest_lag_into(const ReadOrWrite& read) const;

private:
    // Calls `visit` with the link from each writer of the value that `read` reads.
    template <class Visit>
    void for_each_link_into(const ReadOrWrite& read, Visit visit) const;
    std::span<const ReadOrWrite> uses_at(std::uint32_t position) const;

    const FrameUses& uses_;
    std::vector<Graph::Node> component_of_;  // By position. A loop stays within one component.
    std::set<const Access*> cut_;
};

}  // namespace ticksim
