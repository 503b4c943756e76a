// Timelines (C8) and moving bases (C9).
#include "sim/base/text.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// Frames of 1/8 s, so that no sum is rounded.
Simulation swing(std::string_view timeline, std::string_view events) {
    return simulate(
        fmt::format("{{frames: 12, delta: 0.125, actors: {{name: Boss, components: {{name: Swing, "
                    "timeline: {{{}}}}}}}, events: [{}]}}",
                    timeline, events));
}

constexpr std::string_view kFinished = "Boss.Swing:Finished";

TEST(Timeline, FinishesOnceItIsStrictlyPastItsEndAndThenStopsTicking) {
    const Simulation run = swing("length: 0.375, autoplay: true", "");
    EXPECT_THAT(run.frames_of("Boss.Swing"), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(run.order(4), ElementsAre("Boss.Swing", kFinished));
    EXPECT_EQ(run.tick(kFinished, 4).dt, Seconds{0.375F});
    EXPECT_THAT(swing("length: 0.375, autoplay: true, loop: true", "").frames_of(kFinished),
                IsEmpty());
}

TEST(Timeline, FollowsItsActorsDilationUnlessItIgnoresThat) {
    const std::string_view hit_stop =
        "{frame: 2, do: set_time_dilation, target: Boss, value: 0, for: 3}";
    EXPECT_THAT(swing("length: 0.45, autoplay: true", hit_stop).frames_of(kFinished),
                ElementsAre(7));
    EXPECT_THAT(swing("length: 0.45, autoplay: true, ignore_time_dilation: true", hit_stop)
                    .frames_of(kFinished),
                ElementsAre(4));
}

TEST(Timeline, TakesTheEnginesNamesForEachWayToPlay) {
    const auto finishes = [](std::string_view call) {
        return swing("length: 0.7, autoplay: true",
                     fmt::format("{{frame: 3, do: {}, target: Boss.Swing}}", call))
            .frames_of(kFinished);
    };
    EXPECT_THAT(finishes("Play"), ElementsAre(6));
    EXPECT_THAT(finishes("PlayFromStart"), ElementsAre(8));
    EXPECT_THAT(finishes("Reverse"), ElementsAre(5));  // From 0.25 to below 0.
    EXPECT_THAT(finishes("ReverseFromEnd"), ElementsAre(8));
    EXPECT_THAT(finishes("Stop"), IsEmpty());
}

TEST(Timeline, OneThatIsStoppedTicksOnceMore) {
    EXPECT_THAT(
        swing("length: 9, autoplay: true", "{frame: 3, do: stop_timeline, target: Boss.Swing}")
            .frames_of("Boss.Swing"),
        ElementsAre(1, 2, 3));
}

TEST(Timeline, ItsFinishedEventIsPartOfItsTick) {
    const auto failures = [](std::string_view claim) {
        return simulate(fmt::format(R"(
            frames: 3
            actors:
              - {{name: Boss, components: {{name: Swing, class: TimelineComponent, timeline: {{length: 0.02, autoplay: true}}}}}}
              - {{name: Hud, tick: {{depends_on: Boss.Swing}}}}
            expect: {})",
                                    claim))
            .failures;
    };
    EXPECT_THAT(failures("{order: [Boss.Swing, 'Boss.Swing:Finished', Hud]}"), IsEmpty());
    EXPECT_THAT(failures("{tick: Boss.Swing, enabled: true, from: 1}"),
                ElementsAre(HasSubstr("frame 2")));
}

TEST(Base, ACharacterWaitsForThePartsOfItsBaseThatAreOverInTime) {
    const auto holds = [](std::string_view order, std::string_view events = "") {
        return simulate(fmt::format(R"(
            frames: 2
            actors:
              - {{name: Hero, class: Character, base: Lift.Deck}}
              - name: Lift
                tick: true
                components:
                  - {{name: Deck}}
                  - {{name: Ride, timeline: {{length: 4, autoplay: true}}}}
                  - {{name: Flag, kind: skeletal_mesh}}
            events: [{}]
            expect: {{order: [{}], frame: 2}})",
                                    events, order))
            .failures.empty();
    };
    EXPECT_TRUE(holds("Lift, Hero.Movement"));
    EXPECT_TRUE(holds("Lift.Ride, Hero.Movement"));
    EXPECT_FALSE(holds("Lift.Flag, Hero.Movement"));  // It ends in PostPhysics.
    EXPECT_FALSE(holds("Lift.Ride, Hero.Movement", "{frame: 2, do: set_base, target: Hero}"));
}

TEST(Base, NeedsACharacterMovement) {
    const std::string lift = "{frames: 1, actors: [{name: Lift, components: {name: Deck}}, ";
    EXPECT_THAT(errors_of(lift + "{name: Crate, base: Lift.Deck}]}"),
                ElementsAre(HasSubstr("attach_to")));
    EXPECT_THAT(
        errors_of(
            lift +
            "{name: Crate}], events: {frame: 1, do: SetBase, target: Crate, base: Lift.Deck}}"),
        ElementsAre(HasSubstr("Crate has no character movement")));
}

}  // namespace
}  // namespace ticksim::test
