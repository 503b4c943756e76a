#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "sim/model/frame.hpp"

namespace ticksim::test {

// I1 and I3 on a plain vector, as slowly as the engine does it. The fast array is held to this one.
struct PlainArray {
    struct Entry {
        InstanceId drawn;
        InstanceId body;
        InstanceId custom_data;
        bool hidden = false;
    };

    MeshDeclaration mesh;
    std::vector<Entry> entries;
    std::vector<Point> positions;
    RemovalCost cost;
    std::vector<InstanceId> removed;

    void add(const std::vector<Point>& points) {
        for (const Point& point : points) {
            const auto id = id_at<InstanceId>(positions.size());
            positions.push_back(point);
            entries.push_back({id, id, id});
        }
    }

    bool in_range(InstanceIndex index) const { return index >= 0 && index < std::ssize(entries); }
    Entry& at(InstanceIndex index) { return entries.at(static_cast<std::size_t>(index)); }

    void remove_instance(InstanceIndex index, bool swaps) {
        if (!in_range(index)) {
            return;
        }
        removed.push_back(at(index).drawn);
        const auto after = static_cast<std::uint64_t>(std::ssize(entries) - index - 1);
        cost.moved += swaps ? std::min<std::uint64_t>(after, 1) : after;
        if (swaps) {
            at(index) = entries.back();
        }
        entries.erase(swaps ? entries.end() - 1 : entries.begin() + index);
    }

    void swap(InstanceIndex index) {
        if (entries.empty()) {
            return;
        }
        removed.push_back(in_range(index) ? at(index).drawn : entries.back().drawn);
        if (in_range(index) && in_range(index + 1)) {
            at(index).drawn = entries.back().drawn;
            at(index).body = mesh.sync_transform ? entries.back().body : at(index).body;
            ++cost.moved;
        }
        entries.pop_back();
    }

    void search(InstanceId seen) {
        const InstanceIndex index =
            std::ranges::find_if(entries,
                                 [&](const Entry& entry) {
                                     return positions[index_of(entry.drawn)] ==
                                            positions[index_of(seen)];
                                 }) -
            entries.begin();
        cost.compared += static_cast<std::uint64_t>(in_range(index) ? index + 1 : index);
        remove_instance(index, mesh.swaps_on_remove);
    }

    void act(InstanceIndex index, std::optional<InstanceId> seen) {
        if (mesh.removal == Removal::Naive || mesh.removal == Removal::RemoveInstances) {
            remove_instance(index, mesh.swaps_on_remove);
        } else if (mesh.removal == Removal::Swap || mesh.removal == Removal::SwapDescending) {
            swap(index);
        } else if (seen && mesh.removal == Removal::Search) {
            search(*seen);
        } else if (seen && mesh.removal == Removal::ById) {
            remove_instance(std::ranges::find(entries, *seen, &Entry::drawn) - entries.begin(),
                            true);
        } else if (seen && !std::exchange(at(index).hidden, true)) {
            removed.push_back(*seen);
        }
    }

    std::vector<InstanceId> remove(const std::vector<InstanceIndex>& indices) {
        std::vector<std::pair<InstanceIndex, std::optional<InstanceId>>> hits;
        for (const InstanceIndex index : indices) {
            if (!mesh.dedupe ||
                std::ranges::none_of(hits, [&](const auto& hit) { return hit.first == index; })) {
                hits.emplace_back(index,
                                  in_range(index) ? std::optional(at(index).drawn) : std::nullopt);
            }
        }
        if (mesh.removal == Removal::RemoveInstances &&
            std::ranges::any_of(hits, [](const auto& hit) { return !hit.second; })) {
            return {};
        }
        if (mesh.removal == Removal::RemoveInstances || mesh.removal == Removal::SwapDescending) {
            std::ranges::sort(hits, std::greater{});
        }
        for (const auto& [index, seen] : hits) {
            act(index, seen);
        }
        return std::exchange(removed, {});
    }
};

}  // namespace ticksim::test
