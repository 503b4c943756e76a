// Levels on which lint and order expectations could grow faster than the level does. Each runs at
// scale 1 and at scale 10: `ours` is the small one, so the ratio is the growth in time.
#include "sim/base/text.hpp"
#include "sim/judge/lint/lint.hpp"
#include "tests/bench/measure.hpp"

namespace ticksim::bench {
namespace {

using LevelShape = std::string (*)(int scale);

// Each updates one value after the one before it.
std::string chain_level(int scale) {
    std::string yaml = "frames: 100\nactors:\n- {name: A_0, tick: {writes: x}}\n";
    for (int i = 1; i < 2000 * scale; ++i) {
        yaml += fmt::format("- {{name: A_{}, tick: {{depends_on: A_{}, reads: x, writes: x}}}}\n",
                            i, i - 1);
    }
    return yaml;
}

// One reads and waits for thousands, whose interval keeps the frames from repeating.
std::string fan_in_level(int scale) {
    return fmt::format(R"(frames: 100
actors:
- {{name: A, count: {}, tick: {{interval: 0.03, writes: self.x}}}}
- {{name: Hub, tick: {{depends_on: A_*, reads: A_*.x}}}}
)",
                       5000 * scale);
}

// Thousands of pairs that are in order by luck, so lint also tries a mend.
std::string tanks_level(int scale) {
    return fmt::format(R"(frames: 600
actors:
- {{name: Tank, count: {0}, tick: {{writes: self.location}}}}
- {{name: Turret, count: {0}, tick: {{reads: 'Tank_#.location'}}}}
- {{name: Radar, tick: {{group: PostPhysics, reads: Tank_*.location}}}}
)",
                       1000 * scale);
}

// The pool and the run grow, while about 300 are alive at a time.
std::string pool_level(int scale) {
    return fmt::format(R"(frames: {}
actors:
- {{name: Gun, tick: true}}
- {{name: A, count: {}, placed: false, life_span: 0.5, tick: {{depends_on: Gun, reads: g, writes: self.x}}}}
- {{name: Hud, tick: {{group: PostPhysics, writes: g}}}}
events: [{{by: Gun, do: spawn, target: A_*, count: 10}}]
expect: [{{order: [Gun, A_*]}}, {{tick: A_*, max_per_frame: 1000}}]
)",
                       600 * scale, 6000 * scale);
}

// An expectation for each of thousands of pairs.
std::string orders_level(int scale) {
    std::string yaml = fmt::format(R"(frames: 100
actors:
- {{name: A, count: {0}, tick: true}}
- {{name: B, count: {0}, tick: {{depends_on: 'A_#'}}}}
- {{name: Slow, tick: {{interval: 0.03}}}}
expect:
)",
                                   1000 * scale);
    for (int i = 0; i < 1000 * scale; ++i) {
        yaml += fmt::format("- {{order: [A_{0}, B_{0}]}}\n", i);
    }
    return yaml;
}

// One expectation for millions of pairs.
std::string order_of_sets_level(int scale) {
    return fmt::format(R"(frames: 100
actors:
- {{name: A, count: {0}, tick: true}}
- {{name: Hub, tick: {{depends_on: A_*}}}}
- {{name: B, count: {0}, tick: {{depends_on: Hub}}}}
- {{name: Slow, tick: {{interval: 0.03}}}}
expect: [{{order: [A_*, B_*]}}]
)",
                       1000 * scale);
}

void load_and_lint(std::string_view yaml) { benchmark::DoNotOptimize(lint(load(yaml)).size()); }

void measure_growth(benchmark::State& state, LevelShape shape, void (*job)(std::string_view)) {
    const auto timer = [&](int scale) {
        return [job, yaml = "record: {detail: digest}\n" + shape(scale)] {
            return fresh_cpu_seconds([&] { job(yaml); });
        };
    };
    compare(state, "goal: at most 12", timer(1), timer(10));
}

void lint_ten_times(benchmark::State& state, LevelShape shape) {
    measure_growth(state, shape, load_and_lint);
}
BENCHMARK_CAPTURE(lint_ten_times, chain, chain_level)->Apply(five_rounds);
BENCHMARK_CAPTURE(lint_ten_times, fan_in, fan_in_level)->Apply(five_rounds);
BENCHMARK_CAPTURE(lint_ten_times, tanks, tanks_level)->Apply(five_rounds);
BENCHMARK_CAPTURE(lint_ten_times, pool, pool_level)->Apply(five_rounds);

void expect_ten_times(benchmark::State& state, LevelShape shape) {
    measure_growth(state, shape, load_and_run);
}
BENCHMARK_CAPTURE(expect_ten_times, pool, pool_level)->Apply(five_rounds);
BENCHMARK_CAPTURE(expect_ten_times, orders, orders_level)->Apply(five_rounds);
BENCHMARK_CAPTURE(expect_ten_times, order_of_sets, order_of_sets_level)->Apply(five_rounds);

void lint_of_tanks_beside_run(benchmark::State& state) {
    const std::string yaml = "record: {detail: digest}\n" + tanks_level(5);
    compare(
        state, "no goal", [&] { return fresh_cpu_seconds([&] { load_and_lint(yaml); }); },
        [&] { return fresh_cpu_seconds([&] { load_and_run(yaml); }); });
}
BENCHMARK(lint_of_tanks_beside_run)->Apply(five_rounds);

}  // namespace
}  // namespace ticksim::bench
