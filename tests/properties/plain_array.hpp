#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "sim/model/frame.hpp"

namespace ticksim::test {

// I1 to I6 on plain vectors, as slowly as the engine does it. The fast mesh is held to this one.
struct PlainArray {
    struct Entry {
        InstanceId drawn;
        InstanceId body;
        InstanceId custom_data;
        bool hidden = false;
    };

    MeshDeclaration mesh;
    std::vector<Entry> entries;
    std::vector<InstanceId> table;
    std::vector<Point> positions;
    RemovalCost cost;
    std::uint64_t out_of_range = 0;
    std::vector<InstanceId> removed;

    void add(const std::vector<Point>& points) {
        for (const Point& point : points) {
            const auto id = id_at<InstanceId>(positions.size());
            positions.push_back(point);
            entries.push_back({id, id, id});
            table.resize(std::max(table.size(), entries.size()));
            table[entries.size() - 1] = id;
        }
    }

    void bring_back(InstanceId id) {
        const auto entry = std::ranges::find(entries, id, &Entry::drawn);
        if (mesh.removal == Removal::ScaleToZero && entry != entries.end()) {
            entry->hidden = false;
        } else {
            add({positions[index_of(id)]});
        }
    }

    void clear() {
        entries.clear();
        table.clear();
    }

    bool in_range(InstanceIndex index) const { return index >= 0 && index < std::ssize(entries); }
    Entry& at(InstanceIndex index) { return entries.at(static_cast<std::size_t>(index)); }

    template <class Contains>
    std::vector<InstanceIndex> indices_inside(Contains contains) {
        std::vector<InstanceIndex> indices;
        for (InstanceIndex index = 0; in_range(index); ++index) {
            if (contains(positions[index_of(at(index).drawn)])) {
                indices.push_back(index);
            }
        }
        return indices;
    }

    void take_out_of_table(InstanceIndex index) {
        if (mesh.game_table == GameTable::Shift) {
            table.erase(table.begin() + index);
        } else if (mesh.game_table == GameTable::Swap) {
            table.at(static_cast<std::size_t>(index)) = table.back();
            table.pop_back();
        }
    }

    void remove_instance(InstanceIndex index, bool swaps) {
        if (!in_range(index)) {
            return;
        }
        removed.push_back(at(index).drawn);
        take_out_of_table(index);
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
        index = in_range(index) ? index : std::ssize(entries) - 1;
        removed.push_back(at(index).drawn);
        take_out_of_table(index);
        if (in_range(index + 1)) {
            at(index).drawn = entries.back().drawn;
            at(index).body = mesh.sync_transform ? entries.back().body : at(index).body;
            ++cost.moved;
        }
        entries.pop_back();
    }

    void search(InstanceId seen) {
        const std::vector<InstanceIndex> matches =
            indices_inside([&](const Point& point) { return point == positions[index_of(seen)]; });
        const InstanceIndex index = matches.empty() ? std::ssize(entries) : matches.front();
        cost.compared += static_cast<std::uint64_t>(in_range(index) ? index + 1 : index);
        remove_instance(index, mesh.swaps_on_remove());
    }

    void act(InstanceIndex index, std::optional<InstanceId> seen) {
        if (mesh.removal != Removal::Search && mesh.removal != Removal::ById && !in_range(index)) {
            ++out_of_range;
        }
        if (mesh.removal == Removal::Naive || mesh.removal == Removal::RemoveInstances) {
            remove_instance(index, mesh.swaps_on_remove());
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
        const auto strays =
            std::ranges::count_if(hits, [](const auto& hit) { return !hit.second; });
        if (mesh.removal == Removal::RemoveInstances && strays > 0) {
            out_of_range += static_cast<std::uint64_t>(strays);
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
