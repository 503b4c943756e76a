#pragma once

#include <cstdint>
#include <vector>

#include "sim/base/id_vector.hpp"

namespace ticksim {

// A directed graph whose nodes are numbered from 0.
struct Graph {
    using Node = std::uint32_t;

    Pool<Node> edges;
    std::vector<Slice<Node>> nodes;

    std::span<const Node> edges_of(Node node) const { return edges[nodes[node]]; }
    void add_node(std::span<const Node> targets) { nodes.push_back(edges.add(targets)); }
    Graph reversed() const;
};

// Labels each node with its strongly connected component: an edge lies on a cycle exactly when its
// two ends have one label.
std::vector<Graph::Node> strong_components(const Graph& graph);

}  // namespace ticksim
