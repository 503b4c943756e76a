#include "sim/engine/instances/shared_positions.hpp"

#include <bit>
#include <tuple>

namespace ticksim {
namespace {

std::uint64_t hash_of(const Point& point) {
    std::uint64_t hash = 0;
    for (const double coordinate : {point.x, point.y, point.z}) {
        // Adding zero turns -0.0 into the 0.0 that it equals.
        hash = (hash ^ std::bit_cast<std::uint64_t>(coordinate + 0.0));
        hash = (hash ^ (hash >> 32U)) * 0x9E3779B97F4A7C15U;
    }
    return hash ^ (hash >> 32U);
}

bool comes_before(const Point& a, const Point& b) {
    return std::tie(a.z, a.y, a.x) < std::tie(b.z, b.y, b.x);
}

}  // namespace

InstanceId& SharedPositions::bucket_for(const Positions& positions, const Point& point) {
    const std::size_t mask = buckets_.size() - 1;
    std::size_t bucket = hash_of(point) & mask;
    while (buckets_[bucket] != kNoId && positions[buckets_[bucket]] != point) {
        bucket = (bucket + 1) & mask;
    }
    return buckets_[bucket];
}

InstanceId SharedPositions::find_group(const Positions& positions, InstanceId id) {
    const Point point = positions[id];
    if (buckets_.empty() && (id == InstanceId{0} || comes_before(highest_, point))) {
        highest_ = point;
        return id;
    }
    const std::size_t most_groups = group_count_ + positions.size() - index_of(id);
    if (buckets_.size() <= most_groups * 3 / 2) {
        buckets_.assign(std::bit_ceil(most_groups * 3 / 2 + 1), kNoId);
        for (const InstanceId earlier : groups_.ids()) {
            if (groups_[earlier] == earlier) {
                bucket_for(positions, positions[earlier]) = earlier;
            }
        }
    }
    InstanceId& bucket = bucket_for(positions, point);
    bucket = bucket == kNoId ? id : bucket;
    return bucket;
}

// Puts the next id in `group`, which may be its own.
void SharedPositions::join(InstanceId group, std::vector<InstanceId>& sharing) {
    const InstanceId id = groups_.add(group);
    if (group == id) {
        ++group_count_;
        return;
    }
    if (heaps_.try_emplace(group).second) {
        sharing.push_back(group);
    }
    sharing.push_back(id);
}

std::vector<InstanceId> SharedPositions::add(const Positions& positions) {
    if (groups_.size() == 0 && positions.size() > 0) {
        groups_.reserve(positions.size());
        // A row needs no look at its points.
        if (positions.starts_with_row()) {
            for (; group_count_ < positions.size(); ++group_count_) {
                groups_.add(id_at<InstanceId>(group_count_));
            }
            highest_ = positions[id_at<InstanceId>(group_count_ - 1)];
        }
    }
    std::vector<InstanceId> sharing;
    while (groups_.size() < positions.size()) {
        join(find_group(positions, groups_.next_id()), sharing);
    }
    return sharing;
}

std::vector<InstanceId> SharedPositions::add_at(InstanceId original) {
    std::vector<InstanceId> sharing;
    join(groups_[original], sharing);
    return sharing;
}

void SharedPositions::note_cell(InstanceId id, Cell cell) {
    if (heaps_.empty()) {
        return;
    }
    if (const auto heap = heaps_.find(groups_[id]); heap != heaps_.end()) {
        heap->second.push_back(cell);
        std::ranges::push_heap(heap->second, std::greater{});
        ++cells_noted_;
    }
}

void SharedPositions::forget_cells() {
    for (auto& [group, heap] : heaps_) {
        heap.clear();
    }
    cells_noted_ = 0;
}

}  // namespace ticksim
