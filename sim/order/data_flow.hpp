#pragma once

#include <set>
#include <vector>

#include "sim/base/strong_components.hpp"
#include "sim/order/frame_uses.hpp"

namespace ticksim {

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
