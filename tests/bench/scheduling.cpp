// A level of 10,000 tick functions, beside a task graph and a JSON library. Figures are seconds a
// tick.
#include <oneapi/tbb/flow_graph.h>
#include <oneapi/tbb/global_control.h>

#include <deque>
#include <nlohmann/json.hpp>

#include "sim/base/text.hpp"
#include "sim/trace/golden.hpp"
#include "tests/bench/measure.hpp"

namespace ticksim::bench {
namespace {

constexpr std::size_t kFunctions = 10'000;
constexpr int kFrames = 600;

std::string level(bool is_busy, Detail detail) {
    Luck luck(1);
    std::string yaml =
        fmt::format("frames: {}\nrecord: {{detail: {}}}\nactors:\n", kFrames, word_for(detail));
    for (std::size_t i = 0; i < kFunctions; ++i) {
        constexpr Words<3> kIntervals{"0.1", "0.25", "0.5"};
        yaml += fmt::format("- {{name: Actor{}, tick: {{interval: {}", i,
                            is_busy && i % 3 == 0 ? kIntervals.at(luck.pick(3)) : "0");
        yaml += i > 0 ? fmt::format(", depends_on: Actor{}}}}}\n", luck.pick(i)) : "}}\n";
    }
    yaml += "events:\n";
    for (int frame = 1; is_busy && frame < kFrames; ++frame) {
        for (int toggle = 0; toggle < 5; ++toggle) {
            const std::size_t actor = luck.pick(kFunctions);
            yaml += fmt::format(
                "- {{frame: {}, do: disable_tick, target: Actor{}}}\n- {{frame: {}, do: "
                "enable_tick, target: Actor{}}}\n",
                frame, actor, frame + 1, actor);
        }
    }
    return yaml;
}

std::function<double()> seconds_a_tick(const Scenario& scenario) {
    std::size_t count = 0;
    for (Run run(scenario); run.advance();) {
        count += run.frame().ticks.size();
    }
    return [&scenario, ticks = static_cast<double>(count)] {
        NullSink sink;
        return cpu_seconds([&] { write_trace(scenario, sink); }) / ticks;
    };
}

double flow_graph_seconds_a_tick(const Scenario& scenario) {
    namespace flow = tbb::flow;
    const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    flow::graph graph;
    std::size_t ticks = 0;
    std::deque<flow::continue_node<flow::continue_msg, flow::lightweight>> nodes;
    for (const ObjectDeclaration& tick : scenario.ticks) {
        nodes.emplace_back(graph, [&](flow::continue_msg /*message*/) noexcept { ++ticks; });
        for (const Edge& edge : scenario.edges[tick.prerequisites]) {
            flow::make_edge(nodes[index_of(edge.prerequisite)], nodes.back());
        }
    }
    const double seconds = cpu_seconds([&] {
        for (int frame = 0; frame < kFrames; ++frame) {
            nodes.front().try_put({});
            graph.wait_for_all();
        }
    });
    return seconds / static_cast<double>(ticks);
}

void beside_flow_graph(benchmark::State& state, bool is_busy, const char* goal) {
    const Scenario scenario = load(level(is_busy, Detail::Digest));
    compare(state, goal, seconds_a_tick(scenario),
            [&] { return flow_graph_seconds_a_tick(scenario); });
}
BENCHMARK_CAPTURE(beside_flow_graph, steady, false, "goal: 20")->Apply(five_rounds);
BENCHMARK_CAPTURE(beside_flow_graph, busy, true, "no goal")->Apply(five_rounds);

// The whole command, in seconds on the wall.
void run_beside_last_release(benchmark::State& state, bool is_busy) {
    const test::Sandbox box;
    box.write("a.yaml", level(is_busy, Detail::Digest));
    compare(state, "goal: 1", timed(box, "ticksim run a.yaml"),
            timed(box, "ticksim-0.2 run a.yaml"));
}
BENCHMARK_CAPTURE(run_beside_last_release, steady, false)->Apply(five_rounds);
BENCHMARK_CAPTURE(run_beside_last_release, busy, true)->Apply(five_rounds);

void full_trace_beside_nlohmann(benchmark::State& state, bool is_busy, const char* goal) {
    const Scenario scenario = load(level(is_busy, Detail::Full));
    compare(state, goal, seconds_a_tick(scenario), [&] {
        constexpr int kPeerFrames = 10;
        return cpu_seconds([&] {
                   for (int frame = 0; frame < kPeerFrames; ++frame) {
                       nlohmann::json ticks = nlohmann::json::array();
                       for (const std::string& name : scenario.names) {
                           ticks.push_back(
                               {{"tick", name}, {"group", "PrePhysics"}, {"dt", 0.016667}});
                       }
                       NullSink().write(ticks.dump());
                   }
               }) /
               (kPeerFrames * kFunctions);
    });
}
BENCHMARK_CAPTURE(full_trace_beside_nlohmann, steady, false, "goal: 100")->Apply(five_rounds);
BENCHMARK_CAPTURE(full_trace_beside_nlohmann, busy, true, "no goal")->Apply(five_rounds);

}  // namespace
}  // namespace ticksim::bench
