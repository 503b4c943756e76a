// The findings on values that nothing writes, timers, components and spawned crowds.
#include "tests/judge/linted.hpp"

namespace ticksim::test {
namespace {

Linted with_writer(std::string_view tick, std::string_view rest = "") {
    return Linted(
        fmt::format("frames: 4\nactors:\n- {{name: W, tick: {{writes: x, {}}}}}\n"
                    "- {{name: R, tick: {{group: PostPhysics, when_paused: true, reads: x}}}}\n{}",
                    tick, rest));
}

TEST(LintUnwritten, AWriterThatNeverRuns) {
    const Linted on_server = with_writer("on_dedicated_server: false", "dedicated_server: true");
    EXPECT_THAT(on_server.summary(), ElementsAre("4 unwritten-read frames 1-4"));
    EXPECT_THAT(on_server.first().message, HasSubstr("W does not tick on a dedicated server"));
    EXPECT_THAT(with_writer("start_enabled: false", "pauses: {from: 2}").summary(),
                ElementsAre("4 unwritten-read frames 1-4"));
    const Linted misspelt("frames: 1\nactors: [{name: A, tick: {reads: helth, writes: health}}]");
    EXPECT_THAT(misspelt.first().help, HasSubstr("'health'"));
}

TEST(LintUnwritten, AWriterThatIsPausedOrStopped) {
    EXPECT_THAT(with_writer("", "pauses: {from: 2, to: 3}").summary(),
                ElementsAre("4 writer-stopped frames 2-3"));
    EXPECT_THAT(with_writer("", "events: {frame: 3, do: disable_tick, target: W}").summary(),
                ElementsAre("4 writer-stopped frames 3-4"));
    EXPECT_THAT(with_writer("", "events: {frame: 4, do: destroy, target: W}").first().message,
                HasSubstr("W is destroyed"));
}

TEST(LintUnwritten, AWriterThatIsOnlyWaitingIsNoFault) {
    EXPECT_THAT(with_writer("interval: 10").summary(), IsEmpty());
    EXPECT_THAT(
        with_writer("start_enabled: false", "events: {frame: 3, do: enable_tick, target: W}")
            .summary(),
        IsEmpty());
    EXPECT_THAT(with_writer("start_enabled: false", "allow: {code: unwritten-read, names: [R, x]}")
                    .summary(),
                IsEmpty());
    EXPECT_THAT(Linted(R"(
        frames: 9
        actors:
          - {name: Shot, count: 50, placed: false, life_span: 0.03, tick: {writes: self.x}}
          - {name: Radar, tick: {group: PostPhysics, reads: Shot_*.x}}
        events: {frame: 2, do: spawn, target: Shot_*, count: 2})")
                    .summary(),
                IsEmpty());
}

TEST(LintBeginPlay, ReadsWhatNoTickHasWrittenYet) {
    const auto summary = [](std::string_view hero, std::string_view rest) {
        return Linted(fmt::format("frames: 2\nactors:\n- {{name: Hero, tick: {{writes: "
                                  "pose}}{}}}\n- {{name: Hud, begin_play: {{reads: pose}}{}}}\n{}",
                                  hero, rest.empty() ? "" : ", placed: false", rest))
            .summary();
    };
    EXPECT_THAT(summary("", ""), ElementsAre("4 begin-play-read frame 1"));
    EXPECT_THAT(summary(", begin_play: {writes: pose}", ""), IsEmpty());
    EXPECT_THAT(summary("", "events: {frame: 1, do: spawn, target: Hud}"),
                ElementsAre("4 begin-play-read frame 1"));
    EXPECT_THAT(summary("", "events: {frame: 2, do: spawn, target: Hud}"), IsEmpty());
}

Linted with_timer(std::string_view timer, std::string_view rest = "") {
    return Linted(
        fmt::format("frames: 60\nactors: [{{name: A, tick: true, timers: [{{name: T, {}}}]}}]\n{}",
                    timer, rest));
}

TEST(LintTimers, RestartedBeforeItIsDue) {
    const auto restarted = [](int every) {
        return with_timer(
            "rate: 0.1, loop: true",
            fmt::format("events: {{frame: 1, every: {}, do: start_timer, target: 'A:T'}}", every));
    };
    EXPECT_THAT(restarted(1).first().message,
                HasSubstr("restarted in every frame, so it never fires"));
    EXPECT_THAT(restarted(4).summary(), ElementsAre(StartsWith("3 timer-never-fires")));
    EXPECT_THAT(restarted(10).summary(), IsEmpty());
    EXPECT_THAT(
        with_timer("rate: 5", "events: {frame: 9, do: start_timer, target: 'A:T'}").summary(),
        IsEmpty());
}

TEST(LintTimers, OnlyARetriggerableDelayIsPutOff) {
    const auto summary = [](bool retriggerable) {
        return Linted(fmt::format("frames: 30\nactors: [{{name: A, tick: true, delays: [{{name: D, "
                                  "duration: 0.2, retriggerable: {}}}]}}]\n"
                                  "events: {{by: A, do: start_delay, target: 'A:D'}}",
                                  retriggerable))
            .summary();
    };
    EXPECT_THAT(summary(true), ElementsAre("3 timer-never-fires frames 2-30"));
    EXPECT_THAT(summary(false), IsEmpty());
}

TEST(LintTimers, SlowedByDilation) {
    EXPECT_THAT(with_timer("rate: 0.5", "time_dilation: 0.1").first().message,
                HasSubstr("a time dilation of 0.1"));
    EXPECT_THAT(with_timer("rate: 5", "time_dilation: 0.1").summary(), IsEmpty());
}

TEST(LintTimers, BurstsInEveryFrameButNotInAHitch) {
    EXPECT_THAT(with_timer("rate: 0.005, loop: true").summary(),
                ElementsAre("2 timer-burst frames 2-60"));
    EXPECT_THAT(with_timer("rate: 0.005, loop: true, max_once_per_frame: true").summary(),
                IsEmpty());
    EXPECT_THAT(with_timer("rate: 0.01, loop: true").summary(), IsEmpty());
    EXPECT_THAT(with_timer("rate: 0.02, loop: true", "delta: [0.016, 0.016, 0.016, 0.2]").summary(),
                IsEmpty());
}

Linted with_component(std::string_view keys, std::string_view events = "") {
    return Linted(
        fmt::format("frames: 4\nactors: [{{name: A, components: [{{name: C, {}}}]}}]\nevents: [{}]",
                    keys, events));
}

TEST(LintActivation, TicksThoughItWasMeantToBeOff) {
    EXPECT_THAT(
        with_component("tick: true, auto_activate: false", "{frame: 3, do: activate, target: A.C}")
            .summary(),
        ElementsAre("2 ticks-while-inactive frames 1-2"));
    EXPECT_THAT(with_component("tick: true", "{frame: 2, do: deactivate, target: A.C}").summary(),
                ElementsAre("3 ticks-while-inactive frames 2-4"));
}

TEST(LintActivation, OrdinaryComponentsAreClean) {
    EXPECT_THAT(with_component("tick: true").summary(), IsEmpty());
    EXPECT_THAT(with_component("kind: movement, auto_activate: false").summary(), IsEmpty());
    EXPECT_THAT(with_component("tick: true, auto_activate: true",
                               "{frame: 2, by: A.C, do: deactivate, target: A.C}")
                    .summary(),
                IsEmpty());
}

TEST(LintSkeletalMesh, MovedByADependencyButNotByItsOwnGroup) {
    const auto summary = [](std::string_view tick) {
        return Linted(fmt::format(
                          "frames: 2\nactors:\n- {{name: Late, tick: {{group: PostPhysics}}}}\n"
                          "- {{name: A, components: [{{name: M, kind: skeletal_mesh, tick: "
                          "{{{}}}}}]}}",
                          tick))
            .summary();
    };
    EXPECT_THAT(summary("depends_on: Late"), ElementsAre("4 skeletal-mesh-moved frames 1-2"));
    EXPECT_THAT(summary("depends_on: Late, group: PostPhysics"), IsEmpty());
}

TEST(LintSpike, AWaveSpikesAndAStreamDoesNot) {
    const auto linted = [](std::string_view when) {
        return Linted(
            fmt::format("frames: 20\nactors: [{{name: A, count: 200, placed: false, tick: "
                        "{{interval: 0.16}}}}]\n"
                        "events: {{{}, do: spawn, target: A_*}}",
                        when));
    };
    const Linted wave = linted("frame: 2, count: 50");
    EXPECT_THAT(wave.summary(), ElementsAre("2 interval-spike frame 12"));
    EXPECT_EQ(wave.first().severity, Severity::Warning);
    EXPECT_THAT(linted("frame: 1, every: 1, count: 10").summary(), IsEmpty());
}

TEST(LintBoundary, IsNotJudgedInSlowMotion) {
    const LintSettings on{{{FindingCode::IntervalOnBoundary, LintLevel::Warning}}};
    EXPECT_THAT(Linted(R"(
        frames: 200
        actors: [{name: Boss, tick: {interval: 0.26}}]
        events: [{frame: 60, do: set_time_dilation, value: 0.3}])",
                       on)
                    .summary(),
                IsEmpty());
    EXPECT_THAT(Linted("frames: 1\nactors: [{name: A, tick: {interval: 5}}]", on).first().help,
                HasSubstr("such as 4.99"));
}

}  // namespace
}  // namespace ticksim::test
