#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

TEST(Intervals, ACooldownThatEndsOnABoundaryWaitsOneMoreFrame) {
    const auto run = simulate("{frames: 8, delta: 0.25, actors: {name: A, tick: {interval: 0.5}}}");
    EXPECT_THAT(run.frames_of("A"), ElementsAre(1, 4, 6, 8));
    EXPECT_EQ(run.tick("A", 1).dt, Seconds{0.25F});
    EXPECT_EQ(run.tick("A", 4).dt, Seconds{0.75F});
}

TEST(Intervals, CreditPilesUpWhileTheIntervalIsZero) {
    // Due in frames 3 to 5 with interval 0, remaining falls from 0.125 to -0.625. At 0.375 it then
    // gains 0.125 a tick, and stays under the delta for seven ticks.
    const auto run = simulate(R"(
        frames: 13
        delta: 0.25
        actors: [{name: A, tick: {interval: 0.375}}]
        events:
          - {frame: 2, do: set_interval, target: A, value: 0}
          - {frame: 6, do: set_interval, target: A, value: 0.375})");
    EXPECT_THAT(run.frames_of("A"), ElementsAre(1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12));
}

TEST(Intervals, TheDueGoByLeastTimeLeftAndEqualOnesAsTheSortLeavesThem) {
    // The sort moves the first longest, Tie_0, to the end, and then Tie_1 before it.
    const auto run = simulate(R"(
        frames: 2
        delta: 0.25
        actors:
          - {name: Tie, count: 2, tick: {interval: 0.2}}
          - {name: Sooner, tick: {interval: 0.1}}
          - {name: InSlot, tick: true})");
    EXPECT_THAT(run.order(2), ElementsAre("InSlot", "Sooner", "Tie_1", "Tie_0"));
}

TEST(Intervals, EnablingTicksAtOnceAndForgetsTheLastTick) {
    const auto run = simulate(R"(
        frames: 3
        delta: 0.25
        actors: [{name: A, tick: {interval: 9}}]
        events:
          - {frame: 2, do: disable_tick, target: A}
          - {frame: 3, do: enable_tick, target: A})");
    EXPECT_EQ(run.tick("A", 3).dt, Seconds{0.25F});
}

TEST(Pauses, FreezeOtherCooldownsAndWarnOfOneThatStalls) {
    const std::string scenario = R"(
        frames: 6
        delta: 0.25
        pauses: {from: 2, to: 4}
        actors:
          - {name: Frozen, tick: {interval: 0.3}}
          - {name: Live, tick: {interval: 0.3, when_paused: true}})";
    const auto run = simulate(scenario);
    EXPECT_THAT(run.frames_of("Frozen"), ElementsAre(1, 6));
    EXPECT_EQ(run.tick("Frozen", 6).dt, Seconds{0.5F});
    // Frame 2 leaves it 0.05 s, which is not counted again until frame 5.
    EXPECT_THAT(run.frames_of("Live"), ElementsAre(1, 5, 6));
    EXPECT_THAT(run.warnings, ElementsAre(AllOf(StartsWith("6:"), HasSubstr("stalls"))));

    const auto old_engine = simulate(scenario + "\n        paused_intervals: run");
    EXPECT_EQ(old_engine.tick("Live", 3).step, Step::Paused);
    EXPECT_THAT(old_engine.warnings, IsEmpty());
}

TEST(Pauses, WhatJoinsInAPausedFrameWaitsForTheNext) {
    const auto run = simulate(R"(
        frames: 2
        pauses: {from: 1}
        actors:
          - {name: A, tick: {when_paused: true}}
          - {name: B, placed: false, tick: {when_paused: true}}
        events: [{frame: 1, by: A, do: spawn, target: B}])");
    EXPECT_THAT(run.frames_of("B"), ElementsAre(2));
}

}  // namespace
}  // namespace ticksim::test
