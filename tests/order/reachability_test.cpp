#include "sim/order/reachability.hpp"

#include <set>

#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// An acyclic graph, with all that each node waits for worked out the plain way.
struct RandomWaits {
    explicit RandomWaits(Luck& luck) {
        const std::size_t most_edges = 2 + luck.pick(4);
        Graph graph;
        for (Graph::Node node = 0; node < kNodes; ++node) {
            std::set<Graph::Node> direct;
            for (std::size_t edges = node == 0 ? 0 : luck.pick(most_edges); edges > 0; --edges) {
                direct.insert(static_cast<Graph::Node>(luck.pick(node)));
            }
            std::set<Graph::Node> all = direct;
            for (const Graph::Node other : direct) {
                all.insert(closure[other].begin(), closure[other].end());
            }
            closure.push_back(all);
            graph.add_node(std::vector(direct.begin(), direct.end()));
        }
        waits = Reachability(graph);
    }

    static constexpr Graph::Node kNodes = 40;
    std::vector<std::set<Graph::Node>> closure;
    Reachability waits;
};

TEST(Reachability, AnswersInAnyOrderAsTheClosureDoes) {
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        Luck luck(seed);
        const RandomWaits random(luck);
        std::array<Graph::Node, 2> ends{};
        for (int question = 0; question < 1000; ++question) {
            // One end stays, so that kept searches are resumed.
            ends.at(luck.pick(2)) = static_cast<Graph::Node>(luck.pick(RandomWaits::kNodes));
            ASSERT_EQ(random.waits.waits_for(ends[0], ends[1]),
                      random.closure[ends[0]].contains(ends[1]))
                << seed;
        }
    }
}

TEST(Reachability, OneLabelMeansOneSetOfWaits) {
    std::size_t waiting_for_all = 0;
    for (std::uint64_t seed = 1; seed <= 200; ++seed) {
        Luck luck(seed);
        const RandomWaits random(luck);
        const std::vector<Graph::Node> earlier{3, 1, 4};
        std::vector<Graph::Node> later;
        for (Graph::Node node = 2; node < RandomWaits::kNodes; ++node) {
            later.push_back(node);
        }
        const std::vector<std::uint32_t> labels = random.waits.label_by_waits(later, earlier);
        std::map<std::uint32_t, std::vector<Graph::Node>> meanings{
            {Reachability::kWaitsForAll, earlier}};
        for (std::size_t i = 0; i < later.size(); ++i) {
            std::vector<Graph::Node> waited_for = earlier;
            std::erase_if(waited_for, [&](Graph::Node node) {
                return !random.closure[later[i]].contains(node);
            });
            ASSERT_EQ(meanings.try_emplace(labels[i], waited_for).first->second, waited_for)
                << seed;
            waiting_for_all += labels[i] == Reachability::kWaitsForAll ? 1U : 0U;
        }
    }
    EXPECT_GT(waiting_for_all, 0U);
}

}  // namespace
}  // namespace ticksim::test
