#include <string>

#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

std::vector<FrameNumber> paused_frames_of(const std::string& yaml) {
    std::vector<FrameNumber> frames;
    for (const Frame& frame : simulate(yaml).frames) {
        if (frame.paused) {
            frames.push_back(frame.number);
        }
    }
    return frames;
}

TEST(Duration, IsEveryFrameThatStartsBeforeIt) {
    EXPECT_EQ(load("duration: 60s").frames, 3600);
    EXPECT_EQ(load("{duration: 1min, fps: 144}").frames, 8640);
    EXPECT_EQ(load("{duration: 0.25, fps: 10}").frames, 3);
    EXPECT_EQ(load("{duration: 300ms, delta: 0.1}").frames, 3);
    EXPECT_EQ(load("{duration: 0.3000005, delta: 0.1}").frames, 3);
    EXPECT_EQ(load("{duration: 0.300002, delta: 0.1}").frames, 4);
    EXPECT_EQ(load("{duration: 1s, delta: [0.1, 0.3]}").frames, 6);
    EXPECT_EQ(load("{duration: 2000 min, fps: 60}").frames, 7'200'000);
}

TEST(Duration, IsRealTime) {
    EXPECT_EQ(load("{duration: 1s, fps: 10, time_dilation: 0.1, pauses: {from: 0s}}").frames, 10);
    EXPECT_EQ(load("{duration: 4s, fps: 1}").frames, 4);  // Though each is clamped to 0.4 s.
}

TEST(Duration, OptionsKeepEveryTimeWhereItIs) {
    constexpr std::string_view kYaml = "{duration: 2s, fps: 10, pauses: {from: 1s, for: 0.5s}}";
    const Scenario faster = load_scenario(kYaml, {.fps = 20}).scenario;
    EXPECT_EQ(faster.frames, 40);
    EXPECT_EQ(faster.pauses.at(0).from, 21);
    EXPECT_EQ(faster.pauses.at(0).to, 30);
    EXPECT_EQ(load_scenario(kYaml, {.duration = RealTime{3}}).scenario.frames, 30);
    const LoadResult shorter = load_scenario(kYaml, {.frames = 2});
    EXPECT_TRUE(shorter.is_valid);
    EXPECT_EQ(shorter.scenario.frames, 2);
}

TEST(Duration, AnOptionIsBlamedForWhatItCauses) {
    const Scenario slow = load_scenario("frames: 1\nfps: 60", {.fps = 1}).scenario;
    EXPECT_EQ(slow.source.describe_line(slow.clock.place_of_delta(1)), "--fps 1");
}

TEST(Ranges, OfTimesLeaveTheirEndOutAndOfFramesDoNot) {
    const std::string start = "{frames: 8, fps: 10, pauses: ";
    EXPECT_THAT(paused_frames_of(start + "{from: 0.2s, to: 0.5s}}"), ElementsAre(3, 4, 5));
    EXPECT_THAT(paused_frames_of(start + "{from: 0.15s, for: 200ms}}"), ElementsAre(3, 4));
    EXPECT_THAT(paused_frames_of(start + "{to: 0.2s}}"), ElementsAre(1, 2));
    EXPECT_THAT(paused_frames_of(start + "{from: 2, to: 3}}"), ElementsAre(2, 3));
    EXPECT_THAT(paused_frames_of(start + "{from: 2, for: 3}}"), ElementsAre(2, 3, 4));
    EXPECT_THAT(paused_frames_of(start + "{from: 0.6s, to: 9s}}"), ElementsAre(7, 8));
}

TEST(Ranges, APauseBetweenTwoFramesIsAWarning) {
    EXPECT_THAT(simulate("{frames: 8, fps: 10, pauses: {from: 0.21s, for: 10ms}}").warnings,
                ElementsAre(HasSubstr("no frame starts within it")));
}

TEST(Hitches, MoveTheFramesAfterThem) {
    const Simulation run = simulate(R"(
        duration: 1s
        fps: 10
        hitches: [{time: 0.65, length: 200ms}, {frame: 2, length: 0.3}])");
    // Frames start at 0, 0.1, 0.4, 0.5, 0.6, 0.7 and 0.9.
    std::vector<float> deltas;
    for (const Frame& frame : run.frames) {
        deltas.push_back(frame.delta.value);
    }
    EXPECT_THAT(deltas, ElementsAre(0.1F, 0.3F, 0.1F, 0.1F, 0.1F, 0.2F, 0.1F));
    EXPECT_EQ(run.scenario.clock.describe(6), "frame 6 (0.7 s)");
    EXPECT_EQ(load("frames: 9").clock.describe(6), "frame 6");
}

TEST(Jitter, FollowsSplitMix64) {
    // With the seed 1234567 the generator's published outputs start with these.
    const FrameClock clock =
        load("{frames: 2, delta: 0.1, jitter: {amount: 0.5, seed: 1234567}}").clock;
    EXPECT_FLOAT_EQ(clock.raw_delta(1).value,
                    static_cast<float>(0.05 + 0.1 * 6457827717110365317.0 / 0x1p64));
    EXPECT_FLOAT_EQ(clock.raw_delta(2).value,
                    static_cast<float>(0.05 + 0.1 * 3203168211198807973.0 / 0x1p64));
}

TEST(Jitter, FramesStillStartOneDeltaApart) {
    const Scenario scenario =
        load("{duration: 9s, fps: 50, jitter: 0.9, hitches: {time: 2, length: 1ms}}");
    double start = 0;
    for (FrameNumber frame = 1; frame <= scenario.frames; ++frame) {
        ASSERT_NEAR(scenario.clock.start_of(frame).seconds, start, 1e-6) << frame;
        ASSERT_LT(start, 9);
        ASSERT_NE(scenario.clock.raw_delta(frame).value, 0.02F);
        start += static_cast<double>(scenario.clock.raw_delta(frame).value);
    }
    EXPECT_GE(start, 9);
}

}  // namespace
}  // namespace ticksim::test
