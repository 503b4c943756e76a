#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

TEST(Timers, TheStartingFrameNeverCountsAndExpiryIsStrict) {
    const auto run =
        simulate("{frames: 6, delta: 0.25, actors: {name: A, timers: {name: T, rate: 0.5}}}");
    // Expiry is 0.25 + 0.5, which the clock first passes at 1.0.
    EXPECT_THAT(run.frames_of("A:T"), ElementsAre(4));
}

TEST(Timers, AShortOneFiresInARowUntilItIsCleared) {
    const auto run = simulate(R"(
        frames: 3
        delta: 0.25
        actors: [{name: A, time_dilation: 2, timers: {name: T, rate: 0.0625, loop: true}}]
        events: [{frame: 3, by: "A:T", do: clear_timer, target: "self:T"}])");
    EXPECT_THAT(run.frames_of("A:T"), ElementsAre(2, 2, 2, 2, 3));
    EXPECT_EQ(run.tick("A:T", 2).dt, Seconds{0.0625F});
}

TEST(Timers, StandStillInAPauseWhileChosenTickablesRun) {
    const auto run = simulate(R"(
        frames: 4
        delta: 0.25
        pauses: {from: 2, to: 3}
        actors: [{name: A, timers: {name: T, rate: 0.1}}]
        camera_managers: [{name: View, when_paused: true}]
        tickables: [{name: Frozen}, {name: Live, when_paused: true}])");
    EXPECT_THAT(run.order(2), ElementsAre("Live", "View"));
    EXPECT_THAT(run.order(4), ElementsAre("A:T", "Frozen", "Live", "View"));
}

TEST(Timers, ALifeSpanIsADestroyEventAndClearsTheActorsTimers) {
    const auto run = simulate(R"(
        frames: 3
        delta: 0.25
        actors: [{name: A, life_span: 0.1, timers: {name: T, rate: 0.1, loop: true}}])");
    EXPECT_THAT(run.events(2), ElementsAre("destroy A"));
    EXPECT_THAT(run.frames_of("A:T"), IsEmpty());
}

}  // namespace
}  // namespace ticksim::test
