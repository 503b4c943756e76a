#include "sim/base/text.hpp"
#include "sim/judge/lint/lint.hpp"
#include "tests/bench/measure.hpp"

// Levels that spawn from classes.
namespace ticksim::bench {
namespace {

constexpr std::string_view kMillionSpawns = R"(
frames: 100000
record: {detail: digest}
classes: {Shot: {tick: true, life_span: 0.5}}
events: {frame: 1, every: 1, do: spawn, class: Shot, count: 10}
)";

// Each of 300 living actors is a prerequisite of one that stays.
std::string spawned_prerequisites_level(int scale) {
    return fmt::format(R"(duration: {}s
classes:
  B:
    tick: true
    life_span: 1s
    events: [{{by: 'self:BeginPlay', do: add_dependency, target: Radar, depends_on: self}}]
actors: [{{name: Radar, tick: true}}]
events: [{{frame: 1, every: 1, do: spawn, class: B, count: 5}}]
)",
                       12 * scale);
}

// Many classes, each spawned once and in numbers.
std::string waves_level(int scale) {
    std::string classes;
    std::string events;
    for (int i = 0; i < 4 * scale; ++i) {
        classes += fmt::format("  C{}x: {{tick: true, life_span: 0.1s}}\n", i);
        events += fmt::format("  - {{frame: {}, do: spawn, class: C{}x, count: 1100}}\n",
                              i * 590 / (4 * scale) + 1, i);
    }
    return fmt::format("frames: 600\nclasses:\n{}events:\n{}", classes, events);
}

std::function<double()> summary_seconds(const std::string& level) {
    return [yaml = "record: summary\n" + level] {
        return fresh_cpu_seconds([&] { load_and_run(yaml); });
    };
}

// `ours` is the small one, so the ratio is the growth in time.
void spawn_ten_times(benchmark::State& state, std::string (*level)(int scale)) {
    compare(state, "goal: at most 12", summary_seconds(level(1)), summary_seconds(level(10)));
}
BENCHMARK_CAPTURE(spawn_ten_times, spawned_prerequisites, spawned_prerequisites_level)
    ->Apply(five_rounds);
BENCHMARK_CAPTURE(spawn_ten_times, waves, waves_level)->Apply(five_rounds);

void a_million_spawns_beside_last_release(benchmark::State& state) {
    const test::Sandbox box;
    box.write("a.yaml", kMillionSpawns);
    compare(state, "goal: 1.5", timed(box, "ticksim run a.yaml"),
            timed(box, "ticksim-0.2 run a.yaml"));
}
BENCHMARK(a_million_spawns_beside_last_release)->Apply(five_rounds);

void memory_for_a_million_spawns(benchmark::State& state) {
    while (state.KeepRunning()) {
        state.counters = {{"run_megabytes", peak_megabytes([] { load_and_run(kMillionSpawns); })},
                          {"lint_megabytes", peak_megabytes([] { lint(load(kMillionSpawns)); })}};
    }
    state.SetLabel("goal: at most 50");
}
BENCHMARK(memory_for_a_million_spawns)->Iterations(1);

// `peer` is the level with the spawn.
void one_spawn_among_30000_actors(benchmark::State& state) {
    const std::string level = "frames: 600\nactors: [{name: A, count: 30000, tick: true}]\n";
    compare(state, "goal: at most 1.1", summary_seconds(level),
            summary_seconds(
                level + "classes: {B: {tick: true}}\nevents: [{frame: 5, do: spawn, class: B}]"));
}
BENCHMARK(one_spawn_among_30000_actors)->Apply(five_rounds);

}  // namespace

}  // namespace ticksim::bench
