#include "sim/engine/instances/positions.hpp"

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

Point point_in(const Grid& grid, std::uint64_t number) {
    const auto along = [&](std::uint64_t steps) {
        return static_cast<double>(steps) * grid.spacing;
    };
    return {along(number % grid.nx), along(number / grid.nx % grid.ny),
            along(number / grid.nx / grid.ny)};
}

}  // namespace

void Positions::add(const Placement& placement) {
    const std::uint64_t count = instance_count(placement);
    if (points_.empty()) {
        if (std::holds_alternative<Row>(placement)) {
            leading_row_ += count;
            return;
        }
        points_.reserve(count);
    }
    for (std::uint64_t i = 0; i < count; ++i) {
        if (const auto* grid = std::get_if<Grid>(&placement)) {
            points_.push_back(point_in(*grid, i));
        } else if (const auto* points = std::get_if<Points>(&placement)) {
            points_.push_back((**points)[i]);
        } else {
            points_.push_back(point_in_row(size()));
        }
    }
}

std::optional<InstanceId>& Positions::bucket_for(const Point& point) {
    const std::size_t mask = buckets_.size() - 1;
    std::size_t bucket = hash_of(point) & mask;
    while (buckets_[bucket] && (*this)[*buckets_[bucket]] != point) {
        bucket = (bucket + 1) & mask;
    }
    return buckets_[bucket];
}

InstanceId Positions::first_at_same_point(InstanceId id) {
    ascending_ =
        ascending_ && (id == InstanceId{0} || index_of(id) < leading_row_ ||
                       comes_before((*this)[id_at<InstanceId>(index_of(id) - 1)], (*this)[id]));
    if (ascending_) {
        return id;
    }
    const auto enter = [this](InstanceId entrant) {
        std::optional<InstanceId>& bucket = bucket_for((*this)[entrant]);
        bucket = bucket.value_or(entrant);
        return *bucket;
    };
    if (buckets_.size() < size() * 3 / 2) {
        buckets_.assign(std::bit_ceil(size() * 3 / 2 + 1), std::nullopt);
        for (const InstanceId earlier : IdRange<InstanceId>{.last = id}) {
            enter(earlier);
        }
    }
    return enter(id);
}

}  // namespace ticksim
