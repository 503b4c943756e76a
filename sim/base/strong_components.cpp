#include "sim/base/strong_components.hpp"

#include <algorithm>

namespace ticksim {
namespace {

using Node = Graph::Node;
constexpr Node kNone = ~Node{0};

// The nodes in the order that a depth-first walk leaves them.
std::vector<Node> finishing_order(const Graph& graph) {
    std::vector<Node> order;
    std::vector<bool> seen(graph.nodes.size());
    std::vector<std::pair<Node, std::size_t>> path;
    const auto enter = [&](Node node) {
        if (!seen[node]) {
            seen[node] = true;
            path.emplace_back(node, 0);
        }
    };
    for (Node root = 0; root < graph.nodes.size(); ++root) {
        for (enter(root); !path.empty();) {
            auto& [node, next_edge] = path.back();
            if (next_edge < graph.edges_of(node).size()) {
                enter(graph.edges_of(node)[next_edge++]);
            } else {
                order.push_back(node);
                path.pop_back();
            }
        }
    }
    return order;
}

}  // namespace

Graph Graph::reversed() const {
    std::vector<std::vector<Node>> sources(nodes.size());
    for (Node node = 0; node < nodes.size(); ++node) {
        for (const Node target : edges_of(node)) {
            sources[target].push_back(node);
        }
    }
    Graph graph;
    for (const std::vector<Node>& list : sources) {
        graph.add_node(list);
    }
    return graph;
}

// Kosaraju's algorithm.
std::vector<Node> strong_components(const Graph& graph) {
    std::vector<Node> roots = finishing_order(graph);
    std::ranges::reverse(roots);
    const Graph reversed = graph.reversed();
    std::vector<Node> labels(graph.nodes.size(), kNone);
    std::vector<Node> pending;
    for (const Node root : roots) {
        for (pending.push_back(root); !pending.empty();) {
            const Node node = pending.back();
            pending.pop_back();
            if (labels[node] == kNone) {
                labels[node] = root;
                const auto sources = reversed.edges_of(node);
                pending.insert(pending.end(), sources.begin(), sources.end());
            }
        }
    }
    return labels;
}

}  // namespace ticksim
