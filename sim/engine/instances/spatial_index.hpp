#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/engine/instances/instance_array.hpp"

namespace ticksim {

// A sphere whose middle is known.
struct ResolvedSphere {
    Point center;
    double radius = 0;
};

// Finds the instances in a sphere or a box without looking at the rest of the mesh.
//
// It is a few k-d trees over the ids, and is kept up only when it is asked something, so a mesh
// that no shape hits pays nothing. A node is split when a query first reaches it. Ids added since
// the last query become a new tree, which swallows the trees that are not much larger, so there are
// O(log n) of them. Removed ids stay in a tree until passing over them has cost as much as
// building it again.
class SpatialIndex {
public:
    // The ids drawn inside or on the shape, hidden ones included, in no particular order.
    std::vector<InstanceId> find(const InstanceArray& array, const ResolvedSphere& sphere);
    std::vector<InstanceId> find(const InstanceArray& array, const Box& box);

private:
    // Floats only steer the search, at half the memory. The exact position decides.
    struct Item {
        std::array<float, 3> at{};
        InstanceId id{};
    };

    struct Node {
        Box bounds;  // Wide enough for the exact positions.
        std::uint32_t first = 0;
        std::uint32_t end = 0;
        std::uint32_t children = 0;  // The first of two, or 0 while it is not split.
    };

    struct Tree {
        explicit Tree(std::vector<Item> all_items);
        Node node_of(std::uint32_t first, std::uint32_t end) const;
        void split(std::uint32_t node);

        std::vector<Item> items;
        std::vector<Node> nodes;
        std::size_t removed_ids_met = 0;
    };

    template <class Shape>
    std::vector<InstanceId> find_in_all(const InstanceArray& array, const Shape& shape);
    template <class Shape>
    void find_in(Tree& tree, const InstanceArray& array, const Shape& shape,
                 std::vector<InstanceId>& found);
    void catch_up(const InstanceArray& array);

    std::vector<Tree> trees_;  // The largest first.
    std::size_t ids_seen_ = 0;
    std::vector<std::uint32_t> nodes_to_visit_;
};

}  // namespace ticksim
