#include "sim/engine/tick/prerequisites.hpp"

#include <algorithm>
#include <numeric>

#include "sim/model/limits.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

// Up to here a scan is quick, and it spares the memory of an index.
constexpr std::size_t kLongestScan = 256;

}  // namespace

Prerequisites::Prerequisites(const Scenario& scenario)
    : scenario_(scenario), lists_(scenario.ticks.size()), heads_(scenario.ticks.size()) {
    for (const ObjectId id : scenario.ticks.ids()) {
        set(id, scenario.edges[scenario.ticks[id].prerequisites]);
    }
}

void Prerequisites::set(ObjectId function, std::span<const Edge> list) {
    edge_count_ = edge_count_ - heads_[function].count + list.size();
    lists_[function] = list;
    heads_[function] = {list.empty() ? ObjectId{} : list.front().prerequisite,
                        static_cast<std::uint32_t>(list.size())};
}

void Prerequisites::clear(ObjectId function) {
    edited_.erase(function);
    set(function, {});
}

void Prerequisites::reset(ObjectId function) {
    lists_.grow_to(scenario_.ticks.size());
    heads_.grow_to(scenario_.ticks.size());
    clear(function);
    for (const Edge& edge : declared_prerequisites(scenario_, function)) {
        add(function, edge);
    }
}

// The list's length if it is not there.
std::size_t Prerequisites::EditedList::find(ObjectId prerequisite) {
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

Prerequisites::EditedList& Prerequisites::edit(ObjectId function) {
    const auto [entry, is_new] = edited_.try_emplace(function);
    if (is_new) {
        EditedList& list = entry->second;
        list.edges.assign(lists_[function].begin(), lists_[function].end());
        list.array_length = heads_[function].count;
        list.indices.resize(list.array_length);
        std::iota(list.indices.begin(), list.indices.end(), 0U);
    }
    return entry->second;
}

bool Prerequisites::add(ObjectId function, const Edge& edge) {
    EditedList& list = edit(function);
    if (list.find(edge.prerequisite) < list.edges.size()) {
        return false;
    }
    enforce(limits::kEdges, edge_count_ + 1, edge.place);
    list.edges.push_back(edge);
    list.indices.push_back(list.array_length++);
    set(function, list.edges);
    return true;
}

bool Prerequisites::remove(ObjectId function, ObjectId prerequisite) {
    EditedList& list = edit(function);
    const std::size_t position = list.find(prerequisite);
    if (position == list.edges.size()) {
        return false;
    }
    // The engine fills the gap with the last, which changes the order of later visits.
    if (list.indices.back() == --list.array_length) {
        list.edges[position] = list.edges.back();
        if (!list.positions.empty()) {
            list.positions[list.edges.back().prerequisite] = static_cast<std::uint32_t>(position);
            list.positions.erase(prerequisite);
        }
        list.edges.pop_back();
        list.indices.pop_back();
    } else {
        list.edges.erase(list.edges.begin() + static_cast<std::ptrdiff_t>(position));
        list.indices.erase(list.indices.begin() + static_cast<std::ptrdiff_t>(position));
        list.positions.clear();
    }
    set(function, list.edges);
    return true;
}

void Prerequisites::replace(ObjectId function, ObjectId prerequisite, ObjectId stand_in) {
    EditedList& list = edit(function);
    if (const std::size_t position = list.find(prerequisite); position < list.edges.size()) {
        list.edges[position].prerequisite = stand_in;
        list.positions.clear();
        set(function, list.edges);
    }
}

// Only an event can make another actor's prerequisite of a spawned one, so only edited lists have
// any.
void Prerequisites::drop(const IdVector<ObjectId, bool>& is_gone) {
    for (auto& [function, list] : edited_) {
        std::size_t kept = 0;
        for (std::size_t position = 0; position < list.edges.size(); ++position) {
            if (!is_gone[list.edges[position].prerequisite]) {
                list.edges[kept] = list.edges[position];
                list.indices[kept++] = list.indices[position];
            }
        }
        if (kept < list.edges.size()) {
            list.edges.resize(kept);
            list.indices.resize(kept);
            list.positions.clear();
            set(function, list.edges);
        }
    }
}

}  // namespace ticksim
