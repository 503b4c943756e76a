#include "tests/judge/linted.hpp"

namespace ticksim::test {
namespace {

TEST(LintCycle, IsPrintedWholeAndOnceForAllCopies) {
    const Linted linted(R"(
        frames: 2
        actors:
          - name: Drone
            count: 30
            tick: true
            components:
              - {name: Move, kind: movement, tick: {depends_on: self}})");
    EXPECT_THAT(linted.summary(), ElementsAre("7 cycle frames 1-2"));
    EXPECT_THAT(linted.first().names, ElementsAre("Drone_0.Move", "Drone_0"));
    EXPECT_THAT(linted.first().notes, Contains(HasSubstr("is a movement component")));
}

TEST(LintCycle, AnyMemberNamesItInAllow) {
    EXPECT_THAT(Linted(R"(
        frames: 1
        actors:
          - {name: A, tick: {depends_on: B}}
          - {name: B, tick: {depends_on: C}}
          - {name: C, tick: {depends_on: A}}
          - {name: D, tick: {depends_on: D}}
        allow: [{code: cycle, names: B}])")
                    .summary(),
                ElementsAre("6 cycle frame 1"));
}

TEST(LintDropped, DeclaredAndAddedButNotHidden) {
    EXPECT_THAT(Linted(R"(
        frames: 3
        actors:
          - {name: Rock, components: [{name: Root}, {name: Lamp, tick: true, attach_to: Root}]}
          - {name: A, tick: {depends_on: Rock}}
        events:
          - {frame: 2, do: add_dependency, target: A, depends_on: Rock.Root})")
                    .summary(),
                ElementsAre("4 dropped-dependency frames 1-3", "6 dropped-dependency frame 2"));
}

TEST(LintPause, OnlyWhereBothTickAndTheDependencyStands) {
    EXPECT_THAT(Linted(R"(
        frames: 5
        pauses: [{from: 2}]
        actors:
          - {name: Menu, tick: {when_paused: true, depends_on: [Cursor, Player]}}
          - {name: Cursor, tick: {when_paused: true}}
          - {name: Player, tick: true}
        events:
          - {frame: 4, do: remove_dependency, target: Menu, depends_on: Cursor}
          - {frame: 5, do: add_dependency, target: Cursor, depends_on: Menu})")
                    .summary(),
                ElementsAre("4 dependency-ignored-in-pause frames 2-3",
                            "9 dependency-ignored-in-pause frame 5"));
}

std::string mend_for_mesh(std::string_view settings, std::string_view request) {
    const Linted linted(fmt::format(
        "frames: 3\nactors: [{{name: F, count: 3, components: [{{name: T, instances: {{count: 6, "
        "{}}}}}]}}]\nevents:\n- {{frame: 1, do: destroy_instances, target: F_*.T, {}}}",
        settings, request));
    EXPECT_THAT(linted.summary(), ElementsAre(StartsWith("2 wrong-removal")));
    return linted.first().help;
}

TEST(LintRemoval, OffersTheLeastChangeThatWorks) {
    EXPECT_THAT(mend_for_mesh("removal: naive", "indices: [1, 3]"),
                HasSubstr("with 'removal: remove_instances';"));
    EXPECT_THAT(mend_for_mesh("removal: swap_descending", "indices: [1, 1]"),
                HasSubstr("with 'dedupe: true';"));
    EXPECT_THAT(mend_for_mesh("removal: swap, sync_transform: false", "indices: [1]"),
                HasSubstr("with 'sync_transform: true';"));
    EXPECT_THAT(mend_for_mesh("removal: naive", "ids: [1], every: 1, until: 2, delay_frames: 1"),
                StartsWith("use 'removal: by_id'"));
}

TEST(LintEvents, NeverHappenedDidNothingOrStillWaits) {
    const Linted linted(R"(
        frames: 3
        actors:
          - {name: A, tick: true, components: [{name: M, instances: {count: 2}}]}
          - {name: Idle}
        events:
          - {frame: 9, do: pause}
          - {frame: 2, do: enable_tick, target: A}
          - {frame: 3, do: destroy_instances, target: A.M, ids: [0], delay_frames: 2}
          - {by: Idle, do: pause}
          - {frame: 1, do: disable_tick, target: Idle}
        allow: [{code: event-never-happened, names: A.M}])");
    EXPECT_THAT(
        linted.summary(),
        ElementsAre("6 event-never-happened no frame", "7 event-never-happened frame 2",
                    "9 event-never-happened frames 1-3", "10 event-never-happened frame 1"));
}

LintSettings with_boundaries() { return {{{FindingCode::IntervalOnBoundary, LintLevel::Warning}}}; }

std::vector<std::string> lint_of_crowd(std::string_view time, int count, std::string_view tick) {
    return Linted(fmt::format("{}\nframes: 70\nactors: [{{name: A, count: {}, tick: {{{}}}}}]",
                              time, count, tick),
                  with_boundaries())
        .summary();
}

TEST(LintIntervals, AWholeNumberOfFramesIsOnTheBoundary) {
    const auto on_boundary = ElementsAre(HasSubstr("interval-on-boundary"));
    EXPECT_THAT(lint_of_crowd("fps: 60", 3, "interval: 0.5"), on_boundary);
    EXPECT_THAT(lint_of_crowd("fps: 60", 3, "interval: 0.016667"), on_boundary);
    EXPECT_THAT(lint_of_crowd("fps: 60", 3, "interval: 0.4995"), IsEmpty());
    EXPECT_THAT(lint_of_crowd("delta: [0.25, 0.1]", 3, "interval: 0.5"), IsEmpty());
}

TEST(LintIntervals, AnIntervalThatAnEventSetsIsReportedOnTheEvent) {
    EXPECT_THAT(Linted(R"(
        frames: 3
        actors: [{name: A, tick: true}]
        events:
          - {frame: 2, do: set_interval, target: A, value: 0.5})",
                       with_boundaries())
                    .summary(),
                ElementsAre("4 interval-on-boundary frame 2"));
}

TEST(LintIntervals, ACrowdSpikesUntilItIsStaggered) {
    EXPECT_THAT(lint_of_crowd("fps: 60", 200, "interval: 0.49"),
                ElementsAre("3 interval-spike frames 1, 31, 60"));
    EXPECT_THAT(lint_of_crowd("fps: 60", 200, "interval: 0.49, stagger_frames: 29"), IsEmpty());
    EXPECT_THAT(lint_of_crowd("fps: 60", 9, "interval: 0.49"), IsEmpty());
    EXPECT_THAT(lint_of_crowd("fps: 60", 20, "interval: 0.01"), IsEmpty());
}

}  // namespace
}  // namespace ticksim::test
