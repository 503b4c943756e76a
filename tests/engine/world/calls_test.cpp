#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

TEST(NextTickTimers, FireInTheSameFrameIfStartedBeforeTheTimers) {
    const auto run = simulate(R"(
        frames: 3
        actors:
          - {name: Early, tick: true, timers: {name: T, next_tick: true}}
          - {name: Late, tick: {group: PostUpdateWork}, timers: {name: T, next_tick: true}}
        events: [{frame: 1, by: [Early, Late], do: SetTimerForNextTick, target: "self:T"}])");
    EXPECT_THAT(run.frames_of("Early:T"), ElementsAre(1));
    EXPECT_THAT(run.frames_of("Late:T"), ElementsAre(2));
    EXPECT_EQ(run.tick("Late:T", 2).dt, Seconds{0});
}

TEST(PausedTimers, KeepTheirTimeLeft) {
    // It expires at 0.85. Paused at 0.5 it has 0.35 left, which counts from the end of frame 5.
    const auto run = simulate(R"(
        frames: 8
        delta: 0.25
        actors: {name: A, components: {name: Gun, timers: {name: T, rate: 0.6}}}
        events:
          - {frame: 3, do: Pause Timer by Handle, target: "A.Gun:T"}
          - {frame: 5, do: UnPauseTimer, target: "A.Gun:T"})");
    EXPECT_THAT(run.frames_of("A.Gun:T"), ElementsAre(7));
}

TEST(Delays, ResumeInsideTheOwnersTickOrElseInLatent) {
    const auto run = simulate(R"(
        frames: 1
        actors:
          - {name: A, tick: true, delays: {name: D, duration: 0}}
          - {name: Still, delays: {name: D, duration: 0}}
          - {name: B, tick: {depends_on: A}}
        events: [{by: A, do: Delay, target: "*:D"}]
        expect: [{order: [A, "A:D", B, "Still:D"]}])");
    EXPECT_EQ(run.tick("A:D", 1).step, Step::PrePhysics);
    EXPECT_EQ(run.tick("Still:D", 1).step, Step::Latent);
    EXPECT_THAT(run.failures, IsEmpty());
}

TEST(Delays, IgnoreASecondStartUnlessRetriggerable) {
    const auto run = simulate(R"(
        frames: 5
        delta: 0.25
        actors: {name: A, time_dilation: 0.1, delays: [{name: Plain, duration: 0.75}, {name: Again, duration: 0.75, retriggerable: true}]}
        events: {frame: 1, every: 1, until: 2, do: start_delay, target: "A:*"})");
    EXPECT_THAT(run.frames_of("A:Plain"), ElementsAre(3));
    EXPECT_THAT(run.frames_of("A:Again"), ElementsAre(4));
}

TEST(Activation, DeactivatingCannotStopAComponentThatTicksWhileInactive) {
    const auto run = simulate(R"(
        frames: 2
        actors: {name: A, components: [{name: Plain, tick: true}, {name: Auto, tick: {start_enabled: false}, auto_activate: true}]}
        events: {frame: 2, do: Set Active, value: false, target: A.*})");
    EXPECT_THAT(run.frames_of("A.Plain"), ElementsAre(1, 2));
    EXPECT_THAT(run.frames_of("A.Auto"), ElementsAre(1));
}

TEST(Attaching, ASiblingsNameIsEachTargetsOwn) {
    const auto run = simulate(R"(
        frames: 2
        actors: {name: A, count: 2, components: [{name: Gun, tick: true}, {name: Hand, tick: true}]}
        events: {frame: 2, do: attach, target: A_*.Gun, parent: Hand})");
    EXPECT_THAT(run.events(2),
                ElementsAre("attach A_0.Gun to A_0.Hand", "attach A_1.Gun to A_1.Hand"));
    EXPECT_THAT(run.order(2), ElementsAre("A_0.Hand", "A_1.Hand", "A_0.Gun", "A_1.Gun"));
}

TEST(Possessing, SwapsTheControllerThatThePawnMovementWaitsFor) {
    const auto run = simulate(R"(
        frames: 3
        actors:
          - {name: Old, tick: {group: PostPhysics}}
          - {name: New, tick: {group: DuringPhysics}}
          - {name: Pawn, tick: true, controller: Old, components: {name: Move, kind: movement}}
        events: [{frame: 2, do: possess, target: Pawn, controller: New}, {frame: 3, do: unpossess, target: Pawn}])");
    EXPECT_EQ(run.tick("Pawn", 1).step, Step::PostPhysics);
    EXPECT_EQ(run.tick("Pawn", 2).step, Step::DuringPhysics);
    EXPECT_EQ(run.tick("Pawn", 3).step, Step::PrePhysics);
}

TEST(Steps, RawOnesIgnoreDilationAndPauses) {
    const auto run = simulate(R"(
        frames: 2
        delta: 0.25
        time_dilation: 0.5
        pauses: {from: 2}
        tickables: [{name: Plain, step: Engine}, {name: Post, step: PostActorTick}, {name: Net, step: NetReceive}]
        expect: [{order: [Net, Plain]}])");
    EXPECT_THAT(run.order(1), ElementsAre("Net", "Post", "Plain"));
    EXPECT_THAT(run.order(2), ElementsAre("Net", "Plain"));
    EXPECT_EQ(run.tick("Net", 1).dt, Seconds{0.25F});
    EXPECT_EQ(run.tick("Post", 1).dt, Seconds{0.125F});
    EXPECT_THAT(run.failures, IsEmpty());
}

TEST(BeginPlay, OfAPlacedActorReachesOneThatIsDeclaredLater) {
    const auto run = simulate(R"(
        frames: 1
        actors: [{name: A, tick: true}, {name: B, tick: {start_enabled: false}}]
        events:
          - {frame: 1, do: set_high_priority, target: A, value: true}
          - {by: "A:BeginPlay", do: add_dependency, target: self, depends_on: B}
          - {by: "A:BeginPlay", do: SetActorTickEnabled, value: true, target: B})");
    EXPECT_THAT(run.events(1), ElementsAre("add_dependency A on B", "enable_tick B",
                                           "set_high_priority A to true"));
    EXPECT_THAT(run.order(1), ElementsAre("B", "A"));
}

TEST(EndPlay, RunsWhileItsActorLivesAndNotForAPattern) {
    const auto run = simulate(R"(
        frames: 2
        delta: 0.25
        actors: [{name: A, life_span: 0.1, tick: true, extra_ticks: {name: X, start_enabled: false}}]
        events:
          - {by: "A:EndPlay", do: disable_tick, target: self}
          - {by: "A:EndPlay", do: destroy, target: self}
          - {by: "A:*", do: pause})");
    EXPECT_THAT(run.events(2),
                ElementsAre("disable_tick A", "destroy A (ignored: no change)", "destroy A"));
}

TEST(BeginPlay, ALongChainOfSpawnsNeedsNoDeepStack) {
    const auto run = simulate(R"(
        frames: 1
        actors: [{name: Link, count: 20000, placed: false}, {name: First}]
        events: {by: "*:BeginPlay", do: spawn, target: Link_*, count: 1}
        expect: {actors: Link_*, alive: 20000})");
    EXPECT_THAT(run.failures, IsEmpty());
}

}  // namespace
}  // namespace ticksim::test
