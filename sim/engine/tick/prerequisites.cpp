#include "sim/engine/tick/prerequisites.hpp"

#include <algorithm>

namespace ticksim {
namespace {

// Up to here a scan is quick, and it spares the memory of an index.
constexpr std::size_t kLongestScan = 256;

}  // namespace

Prerequisites::Prerequisites(const Scenario& scenario)
    : lists_(scenario.ticks.size()), heads_(scenario.ticks.size()) {
    for (const TickId id : scenario.ticks.ids()) {
        set(id, scenario.edges[scenario.ticks[id].prerequisites]);
    }
}

void Prerequisites::set(TickId function, std::span<const Edge> list) {
    lists_[function] = list;
    heads_[function] = {list.empty() ? TickId{} : list.front().prerequisite,
                        static_cast<std::uint32_t>(list.size())};
}

void Prerequisites::reset(TickId function, std::span<const Edge> declared) {
    edited_.erase(function);
    set(function, declared);
}

// The list's length if it is not there.
std::size_t Prerequisites::EditedList::find(TickId prerequisite) {
    if (positions.empty() && edges.size() <= kLongestScan) {
        return static_cast<std::size_t>(
            std::ranges::find(edges, prerequisite, &Edge::prerequisite) - edges.begin());
    }
    for (std::size_t i = positions.size(); i < edges.size(); ++i) {
        positions.emplace(edges[i].prerequisite, i);
    }
    const auto found = positions.find(prerequisite);
    return found == positions.end() ? edges.size() : found->second;
}

Prerequisites::EditedList& Prerequisites::edit(TickId function) {
    const auto [entry, is_new] = edited_.try_emplace(function);
    if (is_new) {
        entry->second.edges.assign(lists_[function].begin(), lists_[function].end());
    }
    return entry->second;
}

bool Prerequisites::add(TickId function, const Edge& edge) {
    EditedList& list = edit(function);
    if (list.find(edge.prerequisite) < list.edges.size()) {
        return false;
    }
    list.edges.push_back(edge);
    set(function, list.edges);
    return true;
}

bool Prerequisites::remove(TickId function, TickId prerequisite) {
    EditedList& list = edit(function);
    const std::size_t position = list.find(prerequisite);
    if (position == list.edges.size()) {
        return false;
    }
    // The engine fills the gap with the last, which changes the order of later visits.
    list.edges[position] = list.edges.back();
    if (!list.positions.empty()) {
        list.positions[list.edges.back().prerequisite] = static_cast<std::uint32_t>(position);
        list.positions.erase(prerequisite);
    }
    list.edges.pop_back();
    set(function, list.edges);
    return true;
}

}  // namespace ticksim
