// How often things happen: `loses-time`, `delay-restarted`, `per_second` and budgets.
#include "tests/judge/linted.hpp"
#include "tests/support/sandbox.hpp"

namespace ticksim::test {
namespace {

std::string gun(int fps, std::string_view timer, std::string_view rest) {
    return fmt::format(
        "duration: 10s\nfps: {}\nactors: {{name: Gun, timers: {{name: Shot, {}}}}}\n{}", fps, timer,
        rest);
}

constexpr std::string_view kSetAgain =
    "events: {by: 'Gun:Shot', do: start_timer, target: 'Gun:Shot'}\n";

TEST(LosesTime, GivesTheWrittenAndTheRealRate) {
    // 0.086 s takes three whole frames at 30 fps.
    EXPECT_THAT(Linted(gun(30, "rate: 0.086", kSetAgain)).first().message,
                AllOf(HasSubstr("for 11.6 times"), HasSubstr("does 10")));
    // 0.99 s takes thirty, which is 1% more.
    EXPECT_THAT(Linted(gun(30, "rate: 0.99", kSetAgain)).summary(), IsEmpty());
    EXPECT_THAT(Linted(gun(30, "rate: 0.086, loop: true", "")).summary(), IsEmpty());
}

TEST(LosesTime, CountsWhatRoundingCouldDoButNotAWaitOfNothing) {
    const auto findings = [](std::string_view duration) {
        return Linted(fmt::format(R"(
            duration: 2s
            fps: 32
            actors: {{name: Gun, delays: {{name: Fire, duration: {}}}}}
            events: {{by: ["Gun:BeginPlay", "Gun:Fire"], do: start_delay, target: "Gun:Fire"}})",
                                  duration))
            .findings;
    };
    ASSERT_THAT(findings("0.0625"), SizeIs(1));  // Two frames exactly, or three.
    EXPECT_THAT(findings("0.0625").front().message, AllOf(HasSubstr("does 16"), HasSubstr("10.7")));
    EXPECT_THAT(findings("0"), IsEmpty());
}

TEST(DelayRestarted, IsForSeveralStartsInOneFrame) {
    const auto summary = [](std::string_view by) {
        return Linted(fmt::format("{{frames: 9, actors: [{{name: A, count: 3, tick: true}}, "
                                  "{{name: D, delays: {{name: W, duration: 0.1}}}}], "
                                  "events: {{frame: 2, by: {}, do: start_delay, target: 'D:W'}}}}",
                                  by))
            .summary();
    };
    EXPECT_THAT(summary("A_*"), ElementsAre("1 delay-restarted frame 2"));
    EXPECT_THAT(summary("A_0"), IsEmpty());
}

TEST(TimerNeverFires, CoversAStartInAPauseThatNeverEnds) {
    const auto summary = [](std::string_view pause) {
        return Linted(fmt::format("{{frames: 9, pauses: {{{}}}, actors: {{name: M, tick: "
                                  "{{when_paused: true}}, timers: {{name: T, next_tick: true}}}}, "
                                  "events: {{frame: 5, by: M, do: start_timer, target: 'M:T'}}}}",
                                  pause))
            .summary();
    };
    EXPECT_THAT(summary("from: 3"), ElementsAre("1 timer-never-fires frame 5"));
    EXPECT_THAT(summary("from: 3, to: 7"), IsEmpty());
    EXPECT_THAT(summary("from: 3, to: 70"), IsEmpty());
}

TEST(PerSecond, IsTheCountOverRealTime) {
    const auto holds = [](std::string_view claim, std::string_view more = "") {
        return simulate(gun(30, "rate: 0.086",
                            fmt::format("{}{}\nexpect: {{tick: 'Gun:Shot', {}}}", kSetAgain, more,
                                        claim)))
            .failures.empty();
    };
    // It fires in frames 4, 7 ... 298: 99 times.
    EXPECT_TRUE(holds("per_second: 10"));
    EXPECT_FALSE(holds("per_second: 10.1"));
    EXPECT_TRUE(holds("per_second: {min: 9.9, max: 9.95}"));
    EXPECT_FALSE(holds("per_second: {min: 10}"));
    EXPECT_TRUE(holds("per_second: 5", "pauses: {from: 5s}"));
    EXPECT_TRUE(holds("per_second: 10, from: 2s, to: 4s", "pauses: {from: 5s}"));
    EXPECT_FALSE(holds("per_second: 0.05", "pauses: {from: 1}"));  // It never ticks.
}

TEST(Budgets, GiveTheWorstFrame) {
    EXPECT_THAT(simulate("{frames: 30, classes: {Z: {tick: true}}, events: {every: 10, do: spawn, "
                         "class: Z, count: 47}, "
                         "expect: {tick: Z_*, max_per_frame: 40}}")
                    .failures,
                ElementsAre(HasSubstr("141 times in frame 21")));
    // Eleven tick in frames 1, 4 and 7, and the rest join them in frame 7.
    const Linted spike(
        "{frames: 7, fps: 8, actors: {name: Z, count: 32, tick: {interval: 0.37, start_enabled: "
        "false}}, "
        "events: [{frame: 1, do: enable_tick, target: [Z_1*, Z_0]}, {frame: 7, do: enable_tick, "
        "target: Z_*}]}");
    EXPECT_THAT(spike.first().message, StartsWith("32 ticks"));
}

TEST(SummaryTable, MarksOnlyWhatAPlayerCouldFeel) {
    const Sandbox box;
    box.write("s.yaml", R"(
        duration: 10s
        fps: [30, 144]
        classes: {Spark: {tick: true, life_span: 0.1}}
        actors:
          - {name: Player, tick: true, timers: [{name: Good, rate: 0.086, loop: true}, {name: Bad, rate: 0.086}]}
          - {name: Radar, tick: {interval: 0.21}}
        events:
          - {by: "Player:Bad", do: start_timer, target: "Player:Bad"}
          - {time: 1s, do: spawn, class: Spark})");
    const std::string marked = box.run("ticksim run s.yaml --format summary | grep '^!'").out;
    EXPECT_THAT(split(trimmed(marked), '\n'),
                AllOf(SizeIs(3), testing::Each(HasSubstr("Player:Bad"))));
}

}  // namespace
}  // namespace ticksim::test
