#include "sim/order/reachability.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <utility>

namespace ticksim {
namespace {

// Gives each set of members an id, without ever listing what is in it. 0 is the empty set, 1 to
// `members` are the sets of one member, and each different union of ids gets the next number.
// So a thousand ticks that wait for one hub share an id, however many ticks the hub waits for.
class SetIds {
public:
    explicit SetIds(std::size_t members) : members_(static_cast<std::uint32_t>(members)) {}

    std::uint32_t union_of(std::vector<std::uint32_t>& parts) {
        std::erase(parts, 0U);
        std::ranges::sort(parts);
        parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
        if (parts.size() < 2) {
            return parts.empty() ? 0 : parts.front();
        }
        const bool has_each_member = parts.size() >= members_ && parts[members_ - 1] == members_;
        if (has_each_member || parts.back() == Reachability::kWaitsForAll) {
            return Reachability::kWaitsForAll;
        }
        const auto next = static_cast<std::uint32_t>(members_ + 1 + unions_.size());
        return unions_.try_emplace(parts, next).first->second;
    }

private:
    std::uint32_t members_;
    std::map<std::vector<std::uint32_t>, std::uint32_t> unions_;
};

}  // namespace

Reachability::Reachability(Graph waits) : waits_(std::move(waits)), subtrees_(waits_.nodes.size()) {
    const auto count = static_cast<Node>(subtrees_.size());
    for (Node node = count; node-- > 0;) {
        if (const std::span<const Node> list = waits_of(node); !list.empty()) {
            assert(std::ranges::is_sorted(list) && list.back() < node);
            subtrees_[list.back()].size += subtrees_[node].size;
        }
    }
    std::vector<std::uint32_t> next_free(count + 1);  // The last is for the roots.
    for (Node node = 0; node < count; ++node) {
        std::uint32_t& in_parent =
            next_free[waits_of(node).empty() ? count : waits_of(node).back()];
        subtrees_[node].first = std::exchange(in_parent, in_parent + subtrees_[node].size);
        next_free[node] = subtrees_[node].first + 1;
    }
}

void Reachability::Search::start_from(Node origin, std::size_t node_count) {
    if (!reached_.empty() && reached_.front() == origin) {
        return;
    }
    is_reached_.resize(node_count);
    for (const Node node : reached_) {
        is_reached_[node] = false;
    }
    reached_.assign(1, origin);
    is_reached_[origin] = true;
    next_node_ = 0;
    next_edge_ = 0;
}

std::optional<Graph::Node> Reachability::Search::follow_edge(const Graph& graph) {
    for (; next_node_ < reached_.size(); ++next_node_, next_edge_ = 0) {
        if (const std::span<const Node> edges = graph.edges_of(reached_[next_node_]);
            next_edge_ < edges.size()) {
            const Node node = edges[next_edge_++];
            if (!is_reached_[node]) {
                is_reached_[node] = true;
                reached_.push_back(node);
            }
            return node;
        }
    }
    return std::nullopt;
}

bool Reachability::waits_for(Node later, Node earlier) const {
    if (later <= earlier || waits_of(later).empty()) {
        return false;
    }
    const Subtree below = subtrees_[earlier];
    if (const std::uint32_t number = subtrees_[later].first;
        (below.first < number && number < below.first + below.size) ||
        std::ranges::binary_search(waits_of(later), earlier)) {
        return true;
    }
    if (!dependants_) {
        dependants_ = waits_.reversed();
    }
    forwards_.start_from(earlier, subtrees_.size());
    backwards_.start_from(later, subtrees_.size());
    if (forwards_.has_reached(later) || backwards_.has_reached(earlier)) {
        return true;
    }
    // By turns, so that the cost is that of the side with less to search.
    while (const std::optional<Node> ahead = forwards_.follow_edge(*dependants_)) {
        if (backwards_.has_reached(*ahead)) {
            return true;
        }
        const std::optional<Node> behind = backwards_.follow_edge(waits_);
        if (!behind || forwards_.has_reached(*behind)) {
            return behind.has_value();
        }
    }
    return false;
}

std::vector<std::uint32_t> Reachability::label_by_waits(std::span<const Node> later,
                                                        std::span<const Node> earlier) const {
    const Node first = std::min(std::ranges::min(earlier), std::ranges::min(later));
    const Node last = std::max(std::ranges::max(earlier), std::ranges::max(later));
    std::vector<std::uint32_t> waited_for(last - first + 1);
    std::vector<std::uint32_t> passed_on(last - first + 1);  // The same, and the node itself.
    for (std::uint32_t member = 0; member < earlier.size(); ++member) {
        passed_on[earlier[member] - first] = member + 1;
    }
    SetIds labels(earlier.size());
    std::vector<std::uint32_t> parts;
    for (Node node = first; node <= last; ++node) {
        parts.clear();
        for (const Node other : waits_of(node)) {
            parts.push_back(other < first ? 0 : passed_on[other - first]);
        }
        waited_for[node - first] = labels.union_of(parts);
        parts = {waited_for[node - first], passed_on[node - first]};
        passed_on[node - first] = labels.union_of(parts);
    }
    std::vector<std::uint32_t> answer(later.size());
    std::ranges::transform(later, answer.begin(),
                           [&](Node node) { return waited_for[node - first]; });
    return answer;
}

}  // namespace ticksim
