#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

std::vector<FrameNumber> frames_with(const Simulation& run, Action action) {
    std::vector<FrameNumber> frames;
    for (const Frame& frame : run.frames) {
        for (const EventRecord& event : frame.events) {
            if (event.action == action) {
                frames.push_back(frame.number);
            }
        }
    }
    return frames;
}

std::vector<float> deltas_of(const Simulation& run) {
    std::vector<float> deltas;
    deltas.reserve(run.frames.size());
    for (const Frame& frame : run.frames) {
        deltas.push_back(frame.delta.value);
    }
    return deltas;
}

TEST(EventTimes, HappenOnceForEachTimeEvenIfSeveralFallInOneFrame) {
    // Frames start at 0, 0.25, 0.5, 0.75 and 1. The times are 0.2, 0.3, 0.4, 0.5 and 0.6.
    const auto run = simulate(R"(
        frames: 5
        fps: 4
        events: [{time: 0.2, every: 100ms, until: 0.6s, do: pause}])");
    EXPECT_THAT(frames_with(run, Action::Pause), ElementsAre(2, 3, 3, 3, 4));
}

TEST(EventTimes, DoNotDriftOverALongRun) {
    const auto run =
        simulate("{duration: 60s, fps: 10, events: {time: 0, every: 0.1s, do: resume}}");
    const std::vector<FrameNumber> frames = frames_with(run, Action::Resume);
    ASSERT_THAT(frames, SizeIs(600));
    EXPECT_EQ(std::ranges::adjacent_find(frames), frames.end());
}

TEST(EventTimes, AnUntilInSecondsEndsWithTheLastFrameThatStartsByThen) {
    const auto run = simulate(R"(
        frames: 5
        fps: 4
        actors: {name: A, tick: true}
        events: {by: A, until: 0.6s, do: resume})");
    EXPECT_THAT(frames_with(run, Action::Resume), ElementsAre(1, 2, 3));
}

TEST(EventTimes, BesideATimeALengthNeedsItsUnit) {
    for (const std::string key : {"every", "until", "for"}) {
        EXPECT_THAT(errors_of("{frames: 600, events: {time: 1, do: pause, " + key + ": 2}}"),
                    ElementsAre(HasSubstr("'" + key + "' needs a unit")));
    }
}

TEST(EventFor, APauseEndsInRealTime) {
    const auto run = simulate("{frames: 6, fps: 4, events: {frame: 2, do: pause, for: 0.6s}}");
    // Frame 2 starts at 0.25, and frame 5 is the first to start at 0.85 or later.
    EXPECT_THAT(frames_with(run, Action::Resume), ElementsAre(5));
    EXPECT_TRUE(run.frame(4).paused);
    EXPECT_THAT(run.warnings, IsEmpty());
}

TEST(EventFor, TheLastOfOverlappingOnesRestoresWhatStoodBeforeTheFirst) {
    const auto run = simulate(R"(
        frames: 6
        delta: 0.125
        time_dilation: 2
        events:
          - {frame: 2, do: set_time_dilation, value: 0.5, for: 2}
          - {frame: 3, do: set_time_dilation, value: 0.25, for: 3})");
    EXPECT_THAT(deltas_of(run), ElementsAre(0.25, 0.0625, 0.03125, 0.03125, 0.03125, 0.25));
}

TEST(EventFor, EnablesOnlyWhatItDisabledAndWhatStillLives) {
    const auto run = simulate(R"(
        frames: 4
        actors: [{name: On, tick: true}, {name: Off, tick: {start_enabled: false}}, {name: Gone, tick: true}]
        events:
          - {frame: 2, do: disable_tick, target: "*", for: 2}
          - {frame: 3, do: destroy, target: Gone})");
    EXPECT_THAT(run.frames_of("On"), ElementsAre(1, 4));
    EXPECT_THAT(run.events(4), ElementsAre("enable_tick On"));
}

TEST(EventFor, IsRefusedWhereThereIsNothingToUndo) {
    EXPECT_THAT(
        errors_of(
            "{frames: 9, actors: {name: A}, events: {frame: 1, do: destroy, target: A, for: 2}}"),
        ElementsAre(HasSubstr("'for'")));
}

}  // namespace
}  // namespace ticksim::test
