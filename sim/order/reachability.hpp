#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/base/strong_components.hpp"

namespace ticksim {

// Says whether one node of an acyclic graph waits for another, directly or through others.
// A table of all pairs would grow with the square of a level, so it answers only what it is asked:
// at once for an edge or a plain chain, and otherwise by searching from both ends. A search is kept
// for the next question, so asking about one node and a thousand others walks the graph once.
class Reachability {
public:
    using Node = Graph::Node;

    // `waits` lists for each node, in ascending order, the lower nodes that it waits for.
    explicit Reachability(Graph waits = {});

    std::span<const Node> waits_of(Node node) const { return waits_.edges_of(node); }
    bool waits_for(Node later, Node earlier) const;

    // A label for each of `later`. Two with one label wait for exactly the same of `earlier`, and
    // one with kWaitsForAll is known to wait for them all.
    static constexpr std::uint32_t kWaitsForAll = ~0U;
    std::vector<std::uint32_t> label_by_waits(std::span<const Node> later,
                                              std::span<const Node> earlier) const;

private:
    // A breadth-first search that goes one edge at a time.
    class Search {
    public:
        void start_from(Node origin, std::size_t node_count);
        bool has_reached(Node node) const { return is_reached_[node]; }

        // The far end of the next edge, or nothing once all are followed.
        std::optional<Node> follow_edge(const Graph& graph);

    private:
        std::vector<Node> reached_;
        std::vector<bool> is_reached_;
        std::size_t next_node_ = 0;
        std::size_t next_edge_ = 0;
    };

    // A node's subtree in the forest made of each node's last wait, as a range of preorder numbers.
    struct Subtree {
        std::uint32_t first = 0;
        std::uint32_t size = 1;
    };

    Graph waits_;
    std::vector<Subtree> subtrees_;
    mutable std::optional<Graph> dependants_;
    mutable Search forwards_;
    mutable Search backwards_;
};

}  // namespace ticksim
