#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "sim/model/instances.hpp"

namespace ticksim {

// Where each instance of one mesh stands, or stood. An instance never moves.
// The first placement costs no memory for each id if it is a row or a grid. Each later id costs
// four bytes, which name a spot: an event that adds at the same points again, or an instance that
// regrows, uses the spot that is already there.
class Positions {
public:
    void add(const Placement& placement);

    // One more id, where `original` is.
    void add_at(InstanceId original) { later_spots_.push_back(spot_of(original)); }

    std::size_t size() const { return first_count_ + later_spots_.size(); }
    bool starts_with_row() const { return std::holds_alternative<Row>(first_); }
    Point operator[](InstanceId id) const;

private:
    // Below first_count_, an id of the first placement; from there on, a place in later_points_.
    // With kInRow set, the rest is a place in the row along the x axis.
    using Spot = std::uint32_t;
    static constexpr Spot kInRow = Spot{1} << 31U;

    Spot spot_of(InstanceId id) const {
        return index_of(id) < first_count_ ? index_of(id)
                                           : later_spots_[index_of(id) - first_count_];
    }

    Placement first_;  // Never a Scatter: that is turned into its points.
    std::size_t first_count_ = 0;
    std::vector<Spot> later_spots_;
    std::vector<Point> later_points_;
    std::map<Placement, Spot> first_spot_of_;  // For each later placement that is not a row.
};

}  // namespace ticksim
