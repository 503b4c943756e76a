// A job beside one ten times its size: `ours` is the small one, so the ratio is the growth in time.
#include "sim/base/text.hpp"
#include "tests/bench/measure.hpp"

namespace ticksim::bench {
namespace {

// Each $ in `head` and `line` stands for the size and the line's number.
void ten_times(benchmark::State& state, int size, std::string_view head, std::string_view line) {
    const auto filled = [](std::string_view text, int number) {
        return escaped(text, std::array{Escape{'$', fmt::format("{}", number)}});
    };
    const auto timer = [&](int count) {
        std::string yaml = "record: {detail: digest}\n" + filled(head, count);
        for (int number = 1; !line.empty() && number <= count; ++number) {
            yaml += filled(line, number);
        }
        return [yaml] { return fresh_cpu_seconds([&] { load_and_run(yaml); }); };
    };
    compare(state, "goal: at most 12", timer(size), timer(10 * size));
}

BENCHMARK_CAPTURE(ten_times, functions, 10'000,
                  "frames: 50\ndelta: [0.01, 0.02]\nactors: [{name: A, count: $, tick: "
                  "{depends_on: 'B_#'}}, {name: B, count: $, tick: {interval: 0.1}}]",
                  "")
    ->Apply(five_rounds);
BENCHMARK_CAPTURE(ten_times, frames, 10'000,
                  "frames: $\nactors: {name: A, count: 100, tick: {interval: 0.05}}", "")
    ->Apply(five_rounds);
BENCHMARK_CAPTURE(ten_times, events, 2'000,
                  "frames: $\nactors: {name: A, count: 10, tick: true}\nevents:\n",
                  "- {frame: $, do: set_interval, target: A_3, value: 0}\n")
    ->Apply(five_rounds);
BENCHMARK_CAPTURE(
    ten_times, events_with_patterns, 1'000,
    "frames: $\nactors: [{name: A, count: 10, tick: true}, {name: Idle, count: $}]\nevents:\n",
    "- {frame: $, by: A_*, do: enable_tick, target: A_*}\n")
    ->Apply(five_rounds);
BENCHMARK_CAPTURE(ten_times, spawn_pool, 10'000,
                  "frames: $\nactors: [{name: Gun, tick: true}, {name: Shot, count: $, placed: "
                  "false, tick: true}]\n"
                  "events: [{by: Gun, do: spawn, target: Shot_*, count: 1}, {by: Shot_*, do: "
                  "destroy, target: self}]",
                  "")
    ->Apply(five_rounds);
BENCHMARK_CAPTURE(ten_times, equal_cooldowns, 10'000,
                  "frames: 60\nactors: {name: A, count: $, tick: {interval: 0.1}}", "")
    ->Apply(five_rounds);
BENCHMARK_CAPTURE(ten_times, equal_cooldowns_disabled_at_once, 10'000,
                  "frames: 3\nactors: {name: A, count: $, tick: {interval: 0.1}}\n"
                  "events: {frame: 2, do: disable_tick, target: A_*}",
                  "")
    ->Apply(five_rounds);
BENCHMARK_CAPTURE(ten_times, spawns_from_a_class, 10'000,
                  "frames: $\nclasses: {Shot: {tick: true, life_span: 0.5}}\n"
                  "events: {frame: 1, every: 1, do: spawn, class: Shot, count: 10}",
                  "")
    ->Apply(five_rounds);
BENCHMARK_CAPTURE(
    ten_times, instances, 500'000,
    "frames: 1\nactors: {name: F, components: {name: T, instances: {count: $, removal: search}}}\n"
    "events: {frame: 1, do: destroy_instances, target: F.T, box: {min: [0, 0, 0], max: [$0, 0, "
    "0]}}",
    "")
    ->Apply(five_rounds);

}  // namespace
}  // namespace ticksim::bench
