#pragma once

#include <optional>
#include <vector>

#include "sim/model/declarations.hpp"

namespace ticksim {

// Where each instance of one mesh stands. An instance never moves.
class Positions {
public:
    void add(const Placement& placement);

    std::size_t size() const { return points_.size(); }
    const Point& operator[](InstanceId id) const { return points_[id]; }

    // The lowest id that stands where `id` does. Ask about each id once, in ascending order.
    InstanceId first_at_same_point(InstanceId id);

private:
    std::optional<InstanceId>& bucket_for(const Point& point);

    IdVector<InstanceId, Point> points_;

    // Rows and grids come in ascending order, which proves their points distinct at no cost. The
    // hash table is built only once a point is out of order.
    bool ascending_ = true;
    std::vector<std::optional<InstanceId>> buckets_;
};

}  // namespace ticksim
