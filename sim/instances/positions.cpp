#include "sim/instances/positions.hpp"

#include <bit>
#include <tuple>

namespace ticksim {
namespace {

constexpr double kRowSpacing = 100;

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
    if (points_.size() == 0) {
        points_.reserve(count);
    }
    for (std::uint64_t i = 0; i < count; ++i) {
        if (const auto* grid = std::get_if<Grid>(&placement)) {
            points_.add(point_in(*grid, i));
        } else if (const auto* points = std::get_if<Points>(&placement)) {
            points_.add((**points)[i]);
        } else {
            points_.add({.x = kRowSpacing * static_cast<double>(points_.size())});
        }
    }
}

std::optional<InstanceId>& Positions::bucket_for(const Point& point) {
    const std::size_t mask = buckets_.size() - 1;
    std::size_t bucket = hash_of(point) & mask;
    while (buckets_[bucket] && points_[*buckets_[bucket]] != point) {
        bucket = (bucket + 1) & mask;
    }
    return buckets_[bucket];
}

InstanceId Positions::first_at_same_point(InstanceId id) {
    ascending_ =
        ascending_ && (id == InstanceId{0} ||
                       comes_before(points_[id_at<InstanceId>(index_of(id) - 1)], points_[id]));
    if (ascending_) {
        return id;
    }
    const auto enter = [this](InstanceId entrant) {
        std::optional<InstanceId>& bucket = bucket_for(points_[entrant]);
        bucket = bucket.value_or(entrant);
        return *bucket;
    };
    if (buckets_.size() < points_.size() * 3 / 2) {
        buckets_.assign(std::bit_ceil(points_.size() * 3 / 2 + 1), std::nullopt);
        for (const InstanceId earlier : IdRange<InstanceId>{.last = id}) {
            enter(earlier);
        }
    }
    return enter(id);
}

}  // namespace ticksim
