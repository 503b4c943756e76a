#include "sim/order/data_flow.hpp"

#include <algorithm>
#include <deque>
#include <map>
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
    for (const ReadOrWrite& use : by_position_) {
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

DataFlow::DataFlow(const FrameUses& uses, std::size_t tick_count) : uses_(uses) {
    // A node for each tick, and two for each value so that n writers and n readers take 2n edges:
    // the first leads to all its readers, and the second to those that do not write it too.
    Graph graph;
    std::vector<Graph::Node> targets;
    for (std::uint32_t position = 0; position < tick_count; ++position) {
        targets.clear();
        for (const ReadOrWrite& use : uses_at(position)) {
            if (use.write != nullptr) {
                targets.push_back(static_cast<Graph::Node>(tick_count) +
                                  2 * uses[use.value()].number + (use.read == nullptr ? 0 : 1));
            }
        }
        graph.add_node(targets);
    }
    for (const ValueId value : uses.written()) {
        for (const bool with_writers : {true, false}) {
            targets.clear();
            for (const ReadOrWrite& use : uses.uses_of(value)) {
                if (use.read != nullptr && (with_writers || use.write == nullptr)) {
                    targets.push_back(use.position);
                }
            }
            graph.add_node(targets);
        }
    }
    component_of_ = strong_components(graph);
}

std::span<const ReadOrWrite> DataFlow::uses_at(std::uint32_t position) const {
    return {std::ranges::lower_bound(uses_.all(), position, {}, &ReadOrWrite::position),
            std::ranges::upper_bound(uses_.all(), position, {}, &ReadOrWrite::position)};
}

template <class Visit>
void DataFlow::for_each_link_into(const ReadOrWrite& read, Visit visit) const {
    for (const ReadOrWrite& write : uses_.uses_of(read.value())) {
        if (write.write != nullptr && (write.read == nullptr || read.write == nullptr)) {
            visit(FlowLink{&write, &read});
        }
    }
}

std::vector<FlowLink> DataFlow::loop_closed_by(const ReadOrWrite& read) const {
    std::map<std::uint32_t, FlowLink> leads_on;  // From a tick towards the read.
    std::vector<std::uint32_t> queue;
    const auto follow = [&](const FlowLink& link) {
        const std::uint32_t writer = link.write->position;
        if (component_of_[writer] == component_of_[read.position] &&
            leads_on.emplace(writer, link).second) {
            queue.push_back(writer);
        }
    };
    for_each_link_into(read, [&](const FlowLink& link) {
        if (link.lags()) {
            follow(link);
        }
    });
    std::set<std::pair<ValueId, bool>> followed;
    for (std::size_t next = 0; next < queue.size() && !leads_on.contains(read.position); ++next) {
        for (const ReadOrWrite& use : uses_at(queue[next])) {
            if (use.read != nullptr && !cut_.contains(use.read) &&
                followed.emplace(use.value(), use.write != nullptr).second) {
                for_each_link_into(use, follow);
            }
        }
    }
    std::vector<FlowLink> loop;
    if (leads_on.contains(read.position)) {
        do {
            loop.push_back(leads_on.at(loop.empty() ? read.position : loop.back().read->position));
        } while (loop.back().read != &read);
    }
    return loop;
}

std::vector<FlowLink> DataFlow::longest_lag_into(const ReadOrWrite& read) const {
    constexpr std::size_t kMostLinksSearched = 2'000;
    struct Route {
        FlowLink link;
        std::size_t lag = 0;
    };
    // Links that do not lag go to the front, so each value is first met by its quickest way.
    std::deque<Route> pending;
    std::size_t searched = 0;
    const auto add_links_into = [&](const ReadOrWrite& use, std::size_t lag) {
        for_each_link_into(use, [&](const FlowLink& link) {
            ++searched;
            link.lags() ? pending.push_back({link, lag + 1}) : pending.push_front({link, lag});
        });
    };
    std::map<std::uint32_t, FlowLink> leads_on;
    std::set<ValueId> met;
    Route longest;
    // All that the reader reads counts, since a quicker way may go round this read.
    for (const ReadOrWrite& use : uses_at(read.position)) {
        if (use.read != nullptr) {
            add_links_into(use, 0);
        }
    }
    while (!pending.empty() && searched < kMostLinksSearched) {
        const Route route = pending.front();
        pending.pop_front();
        const std::uint32_t writer = route.link.write->position;
        if (met.insert(route.link.read->value()).second && route.lag > longest.lag) {
            longest = route;
        }
        if (writer == read.position || !leads_on.emplace(writer, route.link).second) {
            continue;
        }
        for (const ReadOrWrite& use : uses_at(writer)) {
            if (use.read != nullptr) {
                add_links_into(use, route.lag);
            }
        }
    }
    if (longest.lag == 0) {
        return {};
    }
    std::vector<FlowLink> chain{longest.link};
    while (chain.back().read->position != read.position) {
        chain.push_back(leads_on.at(chain.back().read->position));
    }
    return chain;
}

}  // namespace ticksim
