#include "sim/engine/instances/spatial_index.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace ticksim {
namespace {

constexpr std::uint32_t kMostItemsInLeaf = 32;

bool contains(const ResolvedSphere& sphere, const Point& point) {
    const double x = point.x - sphere.center.x;
    const double y = point.y - sphere.center.y;
    const double z = point.z - sphere.center.z;
    return x * x + y * y + z * z <= sphere.radius * sphere.radius;
}

bool overlaps(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

bool contains(const Box& box, const Point& point) { return overlaps(box, {point, point}); }

// Rounding keeps order, so if the box's nearest point fails contains(), all of its points do.
bool overlaps(const ResolvedSphere& sphere, const Box& box) {
    return contains(sphere, {std::clamp(sphere.center.x, box.min.x, box.max.x),
                             std::clamp(sphere.center.y, box.min.y, box.max.y),
                             std::clamp(sphere.center.z, box.min.z, box.max.z)});
}

// Moves a coordinate outwards, by more than narrowing to a float can have moved it.
double widened(float coordinate, double direction) {
    const double value = coordinate;
    return value + direction * (std::abs(value) * 2e-7 + 1e-37);
}

Point widened(const std::array<float, 3>& corner, double direction) {
    return {widened(corner[0], direction), widened(corner[1], direction),
            widened(corner[2], direction)};
}

}  // namespace

SpatialIndex::Tree::Tree(std::vector<Item> all_items) : items(std::move(all_items)) {
    if (!items.empty()) {
        nodes.push_back(node_of(0, static_cast<std::uint32_t>(items.size())));
    }
}

SpatialIndex::Node SpatialIndex::Tree::node_of(std::uint32_t first, std::uint32_t end) const {
    assert(first < end);
    std::array<float, 3> least = items[first].at;
    std::array<float, 3> most = least;
    for (const Item& item : std::span(items).subspan(first, end - first)) {
        const auto [x, y, z] = item.at;
        least = {std::min(least[0], x), std::min(least[1], y), std::min(least[2], z)};
        most = {std::max(most[0], x), std::max(most[1], y), std::max(most[2], z)};
    }
    return {{widened(least, -1), widened(most, 1)}, first, end};
}

// Cuts the longest side in the middle, or at the median if the middle would be lopsided.
void SpatialIndex::Tree::split(std::uint32_t node) {
    const Node parent = nodes[node];
    const auto [min, max] = parent.bounds;
    const std::array least{min.x, min.y, min.z};
    const std::array sides{max.x - min.x, max.y - min.y, max.z - min.z};
    const auto axis = static_cast<std::size_t>(std::ranges::max_element(sides) - sides.begin());
    const auto middle = static_cast<float>(least.at(axis) + sides.at(axis) / 2);
    const auto along = [axis](const Item& item) { return item.at.at(axis); };

    const std::span part = std::span(items).subspan(parent.first, parent.end - parent.first);
    auto cut = std::partition(part.begin(), part.end(),
                              [&](const Item& item) { return along(item) < middle; });
    const bool is_lopsided = std::min(cut - part.begin(), part.end() - cut) < std::ssize(part) / 8;
    if (is_lopsided) {
        cut = part.begin() + std::ssize(part) / 2;
        std::ranges::nth_element(part, cut, {}, along);
    }
    const std::uint32_t border = parent.first + static_cast<std::uint32_t>(cut - part.begin());
    nodes[node].children = static_cast<std::uint32_t>(nodes.size());
    if (is_lopsided) {
        nodes.push_back(node_of(parent.first, border));
        nodes.push_back(node_of(border, parent.end));
        return;
    }
    // The halves of the parent's box serve as they are, which saves a pass over the items.
    constexpr std::array kAxes{&Point::x, &Point::y, &Point::z};
    Box lower = parent.bounds;
    Box upper = parent.bounds;
    lower.max.*kAxes.at(axis) = widened(middle, 1);
    upper.min.*kAxes.at(axis) = widened(middle, -1);
    nodes.push_back({lower, parent.first, border});
    nodes.push_back({upper, border, parent.end});
}

void SpatialIndex::catch_up(const InstanceArray& array) {
    const auto is_removed = [&](const Item& item) { return !array.is_drawn(item.id); };
    for (Tree& tree : trees_) {
        if (tree.removed_ids_met > tree.items.size()) {
            std::erase_if(tree.items, is_removed);
            tree = Tree(std::move(tree.items));
        }
    }
    if (ids_seen_ == array.ids_given()) {
        return;
    }
    std::vector<Item> items;
    items.reserve(std::min(array.size(), array.ids_given() - ids_seen_));
    for (; ids_seen_ < array.ids_given(); ++ids_seen_) {
        if (const auto id = id_at<InstanceId>(ids_seen_); array.is_drawn(id)) {
            const auto [x, y, z] = array.positions()[id];
            items.push_back(
                {{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}, id});
        }
    }
    for (; !trees_.empty() && trees_.back().items.size() <= 2 * items.size(); trees_.pop_back()) {
        std::erase_if(trees_.back().items, is_removed);
        items.insert(items.end(), trees_.back().items.begin(), trees_.back().items.end());
    }
    trees_.emplace_back(std::move(items));
}

template <class Shape>
void SpatialIndex::find_in(Tree& tree, const InstanceArray& array, const Shape& shape,
                           std::vector<InstanceId>& found) {
    nodes_to_visit_.assign(tree.nodes.empty() ? 0 : 1, 0);
    while (!nodes_to_visit_.empty()) {
        const std::uint32_t number = nodes_to_visit_.back();
        nodes_to_visit_.pop_back();
        const Node node = tree.nodes[number];
        if (!overlaps(shape, node.bounds)) {
            continue;
        }
        if (node.end - node.first > kMostItemsInLeaf) {
            if (node.children == 0) {
                tree.split(number);
            }
            nodes_to_visit_.push_back(tree.nodes[number].children);
            nodes_to_visit_.push_back(tree.nodes[number].children + 1);
            continue;
        }
        for (const Item& item : std::span(tree.items).subspan(node.first, node.end - node.first)) {
            if (!array.is_drawn(item.id)) {
                ++tree.removed_ids_met;
            } else if (contains(shape, array.positions()[item.id])) {
                found.push_back(item.id);
            }
        }
    }
}

template <class Shape>
std::vector<InstanceId> SpatialIndex::find_in_all(const InstanceArray& array, const Shape& shape) {
    catch_up(array);
    std::vector<InstanceId> found;
    for (Tree& tree : trees_) {
        find_in(tree, array, shape, found);
    }
    return found;
}

std::vector<InstanceId> SpatialIndex::find(const InstanceArray& array,
                                           const ResolvedSphere& sphere) {
    return find_in_all(array, sphere);
}

std::vector<InstanceId> SpatialIndex::find(const InstanceArray& array, const Box& box) {
    return find_in_all(array, box);
}

}  // namespace ticksim
