// The real program's `check`. Figures are seconds on the wall.
#include "sim/base/text.hpp"
#include "tests/bench/measure.hpp"

namespace ticksim::bench {
namespace {

// The peer is the last release, whose `check` left findings out unless asked.
void a_minute_of_10000_actors(benchmark::State& state, const char* goal, const char* command,
                              const char* released_command) {
    const test::Sandbox box;
    box.write("scenarios/a.yaml", R"(
duration: 60s
record: {detail: summary}
actors:
  - {name: Director, tick: true}
  - {name: Prop, count: 5999, tick: true}
  - {name: Guard, count: 3000, tick: {interval: 0.26s, stagger_frames: 16}}
  - {name: Walker, count: 1000, class: Character, tick: {depends_on: Director}}
)");
    timed(box, "ticksim check --update && ticksim-0.2 check --update --golden old")();
    compare(state, goal, timed(box, command), timed(box, released_command));
}
BENCHMARK_CAPTURE(a_minute_of_10000_actors, check, "goal: 1.43", "ticksim check",
                  "ticksim-0.2 check --lint --golden old")
    ->Apply(five_rounds);
BENCHMARK_CAPTURE(a_minute_of_10000_actors, lint, "goal: 0.87", "ticksim lint", "ticksim-0.2 lint")
    ->Apply(five_rounds);

void check_100_mb_beside_writing_it(benchmark::State& state) {
    const test::Sandbox box;
    box.write("scenarios/a.yaml", "{frames: 140, actors: {name: Actor, count: 10000, tick: true}}");
    timed(box, "ticksim check --update")();
    // Through the shell and not with -o, which would also wait for the disk.
    compare(state, "goal: 0.67", timed(box, "ticksim check"),
            timed(box, "ticksim run scenarios/a.yaml > golden/a.json"));
}
BENCHMARK(check_100_mb_beside_writing_it)->Apply(five_rounds);

void check_on_two_threads_beside_one(benchmark::State& state) {
    const test::Sandbox box;
    const auto gallery = [](std::string_view file) {
        return test::read_file(test::source_dir() / file);
    };
    const std::string scenario = gallery("scenarios/levels/convoy.yaml");
    const std::string golden = gallery("golden/levels/convoy.json");
    for (int i = 0; i < 2000; ++i) {
        box.write(fmt::format("scenarios/{}/{}.yaml", i % 40, i), scenario);
        box.write(fmt::format("golden/{}/{}.json", i % 40, i), golden);
    }
    compare(state, "goal: 1.6", timed(box, "ticksim check -j 2"), timed(box, "ticksim check -j 1"));
}
BENCHMARK(check_on_two_threads_beside_one)->Apply(five_rounds);

// Every timer fires another number of times. Ten times the timers should take ten times as long.
void diff_of_50000_timers_beside_5000(benchmark::State& state) {
    const test::Sandbox box;
    const auto diff_of = [&](int timers) {
        for (const std::string_view rate : {"0.008", "0.005"}) {
            box.write("a.yaml", fmt::format("{{frames: 2, actors: {{name: A, count: {}, timers: "
                                            "{{name: T, rate: {}, loop: true}}}}}}",
                                            timers, rate));
            timed(box, fmt::format("ticksim run a.yaml -o {}-{}.json", timers, rate))();
        }
        return timed(
            box,
            fmt::format("ticksim diff {0}-0.008.json {0}-0.005.json > out; [ $? = 1 ]", timers));
    };
    compare(state, "goal: 0.08", diff_of(50'000), diff_of(5'000));
}
BENCHMARK(diff_of_50000_timers_beside_5000)->Apply(five_rounds);

}  // namespace
}  // namespace ticksim::bench
