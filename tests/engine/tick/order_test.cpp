#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

TEST(Prerequisites, ADependantJoinsTheBackOfTheQueue) {
    const auto run = simulate(R"(
        frames: 1
        actors:
          - {name: A, tick: true}
          - {name: B, tick: {depends_on: A}}
          - {name: C, tick: true})");
    EXPECT_THAT(run.order(1), ElementsAre("A", "C", "B"));
}

TEST(Prerequisites, AMoveSkipsTheReservedGroups) {
    const auto run = simulate(R"(
        frames: 1
        actors:
          - {name: Start, tick: {group: StartPhysics}}
          - {name: Moved, tick: {depends_on: Start}}
          - {name: Asked, tick: {group: StartPhysics, depends_on: Start}})");
    EXPECT_EQ(run.tick("Moved", 1).step, Step::DuringPhysics);
    EXPECT_EQ(run.tick("Asked", 1).step, Step::StartPhysics);
}

TEST(Prerequisites, OneThatCanNeverTickIsDroppedWithOneWarningForAllCopies) {
    const auto run = simulate(R"(
        frames: 2
        actors:
          - {name: Rock}
          - {name: A, count: 3, tick: {depends_on: Rock}})");
    EXPECT_THAT(run.order(1), SizeIs(3));
    EXPECT_THAT(run.warnings,
                ElementsAre(AllOf(StartsWith("4:"), HasSubstr("Rock can never tick"))));
}

TEST(Prerequisites, RemovingOneMovesTheLastIntoItsPlace) {
    const auto run = simulate(R"(
        frames: 1
        actors:
          - {name: F, tick: {depends_on: P_*}}
          - {name: P, count: 300, tick: true}
        events:
          - {frame: 1, do: remove_dependency, target: F, depends_on: [P_0, P_299]}
          - {frame: 1, do: add_dependency, target: F, depends_on: [P_298, P_0]})");
    const auto order = run.order(1);
    EXPECT_EQ(order[0], "P_298");
    EXPECT_EQ(order[1], "P_1");
    EXPECT_EQ(order[298], "P_0");
    EXPECT_THAT(run.events(1), Contains("add_dependency F on P_298 (ignored: no change)"));
}

TEST(Prerequisites, APatternSkipsItselfButANameDoesNot) {
    const auto run = simulate(R"(
        frames: 1
        actors:
          - {name: Last, tick: {depends_on: "*"}}
          - {name: Narcissus, tick: {depends_on: self}})");
    ASSERT_THAT(run.frame(1).cycles, SizeIs(1));
    EXPECT_EQ(run.scenario.names[run.frame(1).cycles[0].ignored], "Narcissus");
    EXPECT_THAT(run.order(1), ElementsAre("Narcissus", "Last"));
}

TEST(Cycles, AreRecordedEachFrameAndPrintedWholeOnce) {
    const auto run = simulate(R"(
        frames: 2
        actors:
          - {name: A, tick: {depends_on: B}}
          - {name: B, tick: {depends_on: C}}
          - {name: C, tick: {depends_on: A}})");
    EXPECT_THAT(run.order(2), ElementsAre("C", "B", "A"));
    EXPECT_THAT(run.frame(2).cycles, SizeIs(1));
    EXPECT_THAT(run.warnings,
                ElementsAre(HasSubstr("A depends on B (line 4); B depends on C (line 5); C depends "
                                      "on A (line 6), which is ignored")));
}

TEST(Queues, TasksEnterByEndGroupAndHighPriorityGoesFirst) {
    const auto run = simulate(R"(
        frames: 1
        actors:
          - {name: Long, tick: {end_group: PostPhysics}}
          - {name: Reserved, tick: {end_group: StartPhysics}}
          - {name: Plain, tick: true}
          - {name: Urgent, tick: {high_priority: true, end_group: LastDemotable}})");
    EXPECT_THAT(run.order(1), ElementsAre("Urgent", "Reserved", "Plain", "Long"));
}

TEST(Queues, PriorityStopsSpreadingAtAFunctionThatHasIt) {
    const auto run = simulate(R"(
        frames: 1
        actors:
          - {name: Other, tick: true}
          - {name: Root, tick: true}
          - {name: Middle, tick: {depends_on: Root, high_priority: true}}
          - {name: Leaf, tick: {depends_on: Middle}}
        events:
          - {frame: 1, do: set_high_priority, target: Leaf, value: true})");
    EXPECT_THAT(run.order(1), ElementsAre("Other", "Root", "Middle", "Leaf"));
}

TEST(Queues, ADisabledFunctionsTurnPassesAndItsDependantsGoOn) {
    const auto run = simulate(R"(
        frames: 1
        actors:
          - {name: A, tick: true}
          - {name: B, tick: {group: PostPhysics}}
          - {name: C, tick: {depends_on: B}}
        events:
          - {by: A, do: disable_tick, target: B})");
    EXPECT_THAT(run.order(1), ElementsAre("A", "C"));
    EXPECT_EQ(run.tick("C", 1).step, Step::PostPhysics);
}

TEST(Slots, DestroyingFreesComponentsBeforeTheActor) {
    const auto run = simulate(R"(
        frames: 1
        actors:
          - {name: Old, tick: true, components: [{name: Part, tick: true}]}
          - {name: New, count: 2, placed: false, tick: true}
        events:
          - {frame: 1, do: destroy, target: Old}
          - {frame: 1, do: spawn, target: New_*})");
    // The actor's slot, the first, came free last, so the first to join takes it.
    EXPECT_THAT(run.order(1), ElementsAre("New_0", "New_1"));
}

TEST(LateJoins, NothingIsVisitedAfterDuringPhysics) {
    const auto run = simulate(R"(
        frames: 1
        actors:
          - {name: A, tick: {group: DuringPhysics}}
          - {name: B, placed: false, tick: {group: EndPhysics}}
        events:
          - {by: A, do: spawn, target: B})");
    EXPECT_EQ(run.tick("B", 1).step, Step::PostPhysics);
}

TEST(LateJoins, NewlySpawnedGivesUpAfter101Rounds) {
    const auto run = simulate(R"(
        frames: 1
        actors:
          - {name: Seed, tick: {group: LastDemotable}}
          - {name: Weed, count: 200, placed: false, tick: true}
        events:
          - {by: "*", do: spawn, target: Weed_*, count: 1}
        expect:
          - {actors: Weed_*, alive: 102}
          - {order: [Seed, Weed_0, Weed_100]})");
    EXPECT_THAT(run.order(1), SizeIs(1 + 101));
    EXPECT_EQ(run.tick("Weed_100", 1).step, Step::NewlySpawned);
    EXPECT_THAT(run.failures, IsEmpty());
}

}  // namespace
}  // namespace ticksim::test
