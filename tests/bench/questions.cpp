// The real program's `lint`, `import` and `verify` on large inputs. Figures are seconds on the
// wall.
#include <fstream>

#include "sim/base/text.hpp"
#include "tests/bench/measure.hpp"
#include "tests/support/synthetic_log.hpp"

namespace ticksim::bench {
namespace {

void lint_beside_run(benchmark::State& state) {
    const test::Sandbox box;
    box.write("a.yaml", R"(
frames: 600
record: {detail: digest}
actors:
  - {name: Weather, tick: {writes: Wind}}
  - name: Npc
    count: 2500
    tick: {reads: [self.location, Wind], writes: self.goal}
    components:
      - {name: Move, kind: movement, tick: {reads: self.goal, writes: self.location}}
      - {name: Senses, tick: {interval: 0.21, stagger_frames: 12, reads: self.location}}
      - {name: Label, tick: {group: PostPhysics, reads: self.location}}
)");
    compare(state, "no goal", timed(box, "ticksim lint a.yaml; test $? = 1"),
            timed(box, "ticksim run a.yaml"));
}
BENCHMARK(lint_beside_run)->Apply(five_rounds);

// A gigabyte of capture from a level of 2,000 actors, and then its dump.
void write_large_log(const test::Sandbox& box) {
    constexpr std::streamoff kBytes = 1'000'000'000;
    test::SyntheticFrame frame;
    std::vector<std::string> entries;
    for (int actor = 0; actor < 2000; ++actor) {
        frame.push_back({test::engine_name(fmt::format("Actor{}", actor))});
        entries.push_back(test::dump_entry(frame.back().name));
    }
    std::ofstream log(box.path("game.log"), std::ios::binary);
    for (std::uint64_t number = 1; log && log.tellp() < kBytes; ++number) {
        log << test::capture_text({frame}, number);
    }
    log << test::dump_text(entries);
}

void log_of_1_gb_beside_grep(benchmark::State& state, const char* command) {
    const test::Sandbox box;
    write_large_log(box);
    timed(box, "ticksim import game.log > a.yaml")();
    compare(state, "no goal", timed(box, command), timed(box, "grep -c TickActor game.log"));
}
BENCHMARK_CAPTURE(log_of_1_gb_beside_grep, import, "ticksim import game.log")->Apply(five_rounds);
BENCHMARK_CAPTURE(log_of_1_gb_beside_grep, verify, "ticksim verify a.yaml game.log")
    ->Apply(five_rounds);

}  // namespace
}  // namespace ticksim::bench
