#include "sim/engine/instances/positions.hpp"

#include <algorithm>
#include <cassert>

#include "sim/engine/tick/luck.hpp"

namespace ticksim {
namespace {

Point point_in_row(std::uint32_t number) {
    constexpr double kRowSpacing = 100;
    return {.x = kRowSpacing * number};
}

Point point_in(const Grid& grid, std::uint32_t number) {
    const auto nx = static_cast<std::uint32_t>(grid.nx);
    const auto ny = static_cast<std::uint32_t>(grid.ny);
    const auto along = [&](double origin, std::uint32_t steps) {
        return origin + steps * grid.spacing;
    };
    return {along(grid.origin.x, number % nx), along(grid.origin.y, number / nx % ny),
            along(grid.origin.z, number / nx / ny)};
}

Points points_of(const Scatter& scatter) {
    constexpr std::size_t kSteps = std::size_t{1} << 53U;
    Luck dice(scatter.seed);
    const auto between = [&](double least, double most) {
        const double share = static_cast<double>(dice.pick(kSteps)) / static_cast<double>(kSteps);
        return std::min(most, least + (most - least) * share);
    };
    std::vector<Point> points(scatter.count);
    for (Point& point : points) {
        point.x = between(scatter.box.min.x, scatter.box.max.x);
        point.y = between(scatter.box.min.y, scatter.box.max.y);
        point.z = between(scatter.box.min.z, scatter.box.max.z);
    }
    return std::make_shared<const std::vector<Point>>(std::move(points));
}

// A placement in which any point can be looked up by its number.
Placement with_points_drawn(const Placement& placement) {
    const auto* scatter = std::get_if<Scatter>(&placement);
    return scatter != nullptr ? points_of(*scatter) : placement;
}

Point point_in(const Placement& placement, std::uint32_t number) {
    if (const auto* grid = std::get_if<Grid>(&placement)) {
        return point_in(*grid, number);
    }
    const auto* points = std::get_if<Points>(&placement);
    return points != nullptr ? (**points)[number] : point_in_row(number);
}

}  // namespace

void Positions::add(const Placement& placement) {
    const auto count = static_cast<std::uint32_t>(instance_count(placement));
    assert(size() + count < kInRow);
    if (size() == 0) {
        first_ = with_points_drawn(placement);
        first_count_ = count;
        return;
    }
    Spot first = kInRow | static_cast<Spot>(size());
    if (!std::holds_alternative<Row>(placement)) {
        const auto [known, is_new] = first_spot_of_.try_emplace(
            placement, static_cast<Spot>(first_count_ + later_points_.size()));
        if (is_new) {
            const Placement drawn = with_points_drawn(placement);
            for (std::uint32_t number = 0; number < count; ++number) {
                later_points_.push_back(point_in(drawn, number));
            }
        }
        first = known->second;
    }
    for (std::uint32_t number = 0; number < count; ++number) {
        later_spots_.push_back(first + number);
    }
}

Point Positions::operator[](InstanceId id) const {
    assert(index_of(id) < size());
    const Spot spot = spot_of(id);
    if (spot < first_count_) {
        return point_in(first_, spot);
    }
    return (spot & kInRow) != 0 ? point_in_row(spot & ~kInRow) : later_points_[spot - first_count_];
}

}  // namespace ticksim
