#pragma once

#include <optional>
#include <vector>

#include "sim/model/declarations.hpp"

namespace ticksim {

// Where each instance of one mesh stands. An instance never moves.
class Positions {
public:
    void add(const Placement& placement);

    std::size_t size() const { return leading_row_ + points_.size(); }
    Point operator[](InstanceId id) const {
        return index_of(id) < leading_row_ ? point_in_row(index_of(id))
                                           : points_[index_of(id) - leading_row_];
    }

    // The lowest id that stands where `id` does. Ask about each id once, in ascending order.
    InstanceId first_at_same_point(InstanceId id);

private:
    static constexpr double kRowSpacing = 100;

    static Point point_in_row(std::size_t number) {
        return {.x = kRowSpacing * static_cast<double>(number)};
    }
    std::optional<InstanceId>& bucket_for(const Point& point);

    // A mesh that is given as a count starts with a row, whose points take no memory.
    std::size_t leading_row_ = 0;
    std::vector<Point> points_;

    // Rows and grids come in ascending order, which proves their points distinct at no cost. The
    // hash table is built only once a point is out of order.
    bool ascending_ = true;
    std::vector<std::optional<InstanceId>> buckets_;
};

}  // namespace ticksim
