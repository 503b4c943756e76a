#include "sim/engine/instances/request.hpp"

namespace ticksim {
namespace {

bool contains(const Sphere& sphere, const Point& point) {
    const double x = point.x - sphere.center.x;
    const double y = point.y - sphere.center.y;
    const double z = point.z - sphere.center.z;
    return x * x + y * y + z * z <= sphere.radius * sphere.radius;
}

bool contains(const Box& box, const Point& point) {
    return box.min.x <= point.x && point.x <= box.max.x && box.min.y <= point.y &&
           point.y <= box.max.y && box.min.z <= point.z && point.z <= box.max.z;
}

Request read(const InstanceArray& array, const std::vector<InstanceIndex>& indices) {
    Request request;
    for (const InstanceIndex index : indices) {
        Hit& hit = request.hits.emplace_back(Hit{index, std::nullopt});
        if (array.in_range(index)) {
            hit.drawn = array[static_cast<std::size_t>(index)].drawn;
            request.intended.push_back(*hit.drawn);
        }
    }
    return request;
}

// A hit finds the body, which need not be where the instance is drawn.
Request read(const InstanceArray& array, const std::vector<InstanceId>& ids) {
    Request request;
    for (const InstanceId id : ids) {
        if (const auto index = array.index_of_body(id)) {
            request.hits.push_back({static_cast<InstanceIndex>(*index), array[*index].drawn});
            request.intended.push_back(id);
        }
    }
    return request;
}

template <class Shape>
Request read(const InstanceArray& array, const Shape& shape) {
    Request request;
    InstanceIndex index = 0;
    array.for_each([&](const InstanceArray::Entry& entry) {
        if (contains(shape, array.position_of(entry.drawn))) {
            request.hits.push_back({index, entry.drawn});
            request.intended.push_back(entry.drawn);
        }
        ++index;
    });
    return request;
}

}  // namespace

void Request::append(const Request& later) {
    hits.insert(hits.end(), later.hits.begin(), later.hits.end());
    intended.insert(intended.end(), later.intended.begin(), later.intended.end());
}

Request read_request(const InstanceArray& array, const Selector& selector) {
    return std::visit([&](const auto& chosen) { return read(array, chosen); }, selector);
}

}  // namespace ticksim
