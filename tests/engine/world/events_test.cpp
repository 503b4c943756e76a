#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

TEST(Events, RepeatFromTheirFrameUntilTheirLast) {
    const auto run = simulate(R"(
        frames: 9
        actors: [{name: B, count: 9, placed: false, tick: true}]
        events: [{frame: 2, every: 3, until: 7, do: spawn, target: B_*, count: 1}])");
    EXPECT_THAT(run.events(2), ElementsAre("spawn B_0"));
    EXPECT_THAT(run.events(5), ElementsAre("spawn B_1"));
    EXPECT_THAT(run.order(9), SizeIs(2));
}

TEST(Events, InsideATickAllHappenInFileOrderThoughItsActorDies) {
    const auto run = simulate(R"(
        frames: 1
        actors: [{name: A, tick: true}, {name: B, placed: false}]
        events:
          - {by: "*", do: destroy, target: self}
          - {by: [A, "*"], do: spawn, target: B}
          - {by: "*", do: disable_tick, target: self})");
    EXPECT_THAT(run.events(1),
                ElementsAre("destroy A", "spawn B", "disable_tick A (ignored: not alive)"));
}

TEST(Events, HiddenTicksOfAViewportWorldCauseNone) {
    const auto run = simulate(R"(
        frames: 2
        viewports_only: true
        actors: [{name: A, tick: true}]
        events: [{by: A, do: pause}])");
    EXPECT_FALSE(run.frame(2).paused);
}

TEST(Events, EachIdleOneWarnsOnceWithItsLineAndCause) {
    const auto run = simulate(R"(
        frames: 3
        actors: [{name: A, tick: true}, {name: Rock}, {name: B, placed: false, components: {name: M, instances: {count: 1}}}]
        events:
          - {frame: 9, do: pause}
          - {by: Rock, do: pause}
          - {by: A, do: enable_tick, target: A}
          - {by: A, do: enable_tick, target: Rock}
          - {by: A, do: spawn, target: B}
          - {by: A, do: add_dependency, target: A, depends_on: Rock}
          - {frame: 3, do: destroy_instances, target: B.M, ids: 0, delay_frames: 1})");
    const auto on_line = [](const char* line, const char* words) {
        return AllOf(StartsWith(line), HasSubstr(words));
    };
    EXPECT_THAT(run.warnings,
                ElementsAre(on_line("4:", "ends with frame 3"), on_line("5:", "did not tick"),
                            on_line("6:", "did nothing"), on_line("7:", "can never tick"),
                            on_line("8:", "frame 2 nothing is left"), on_line("9:", "dropped"),
                            on_line("10:", "still waiting")));
}

TEST(Time, DeltaAndDilationAreClampedWithAWarning) {
    const auto run = simulate(R"(
        frames: 3
        delta: [2, 0.0001]
        time_dilation: 50)");
    EXPECT_EQ(run.frame(1).delta, Seconds{8});
    EXPECT_FLOAT_EQ(run.frame(2).delta.value, 0.01F);
    EXPECT_THAT(run.warnings, ElementsAre(StartsWith("2:"), StartsWith("3:")));
}

TEST(Time, PausesThatTouchLeaveNoGapAndStopTheClock) {
    const auto run =
        simulate("{frames: 4, delta: 0.25, pauses: [{from: 3, to: 3}, {from: 2, to: 2}]}");
    EXPECT_TRUE(run.frame(2).paused && run.frame(3).paused);
    EXPECT_EQ(run.frame(4).time, Instant{0.5});
}

}  // namespace
}  // namespace ticksim::test
