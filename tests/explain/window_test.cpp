#include "sim/base/text.hpp"
#include "sim/explain/pictures/pictures.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

constexpr std::string_view kLongRunWithSpike = R"(
frames: 1800
actors:
  - {name: Player, tick: true}
  - {name: Scenery}
  - {name: Spark, count: 4, placed: false, tick: true}
events:
  - {frame: 1000, do: spawn, target: Spark_*}
  - {frame: 1001, do: destroy, target: Spark_*})";

std::pair<FrameNumber, FrameNumber> window_for(WindowChoice choice) {
    const Scenario scenario = load(kLongRunWithSpike);
    const FrameRange window = picture_run(scenario, {}, choice).picture.window;
    return {window.from, window.to};
}

TEST(PageWindow, IsTheFirstFramesOrThoseRoundAFocusOrThoseAskedFor) {
    EXPECT_THAT(window_for({}), testing::Pair(1, 600));
    EXPECT_THAT(window_for({.focus = 600}), testing::Pair(1, 600));
    EXPECT_THAT(window_for({.focus = 1'000}), testing::Pair(940, 1'539));
    EXPECT_THAT(window_for({.focus = 1'800}), testing::Pair(1'740, 1'800));
    EXPECT_THAT(window_for({.asked = FrameRange{7, 1'500}}), testing::Pair(7, 1'500));
}

TEST(PageWindow, TheOverviewKeepsASpikeOutsideIt) {
    const Scenario scenario = load(kLongRunWithSpike);
    const Overview overview = picture_run(scenario, {}, {}).picture.overview;
    EXPECT_EQ(overview.busiest_frame, 1'000);
    ASSERT_THAT(overview.bars, SizeIs(600));
    EXPECT_THAT(std::span(overview.bars).subspan(332, 3), ElementsAre(1, 5, 1));
}

TEST(PageWindow, OfTooManyRowsTheRecordedAreKept) {
    const Scenario scenario = load(R"(
        frames: 1
        actors: [{name: A, count: 20001, tick: true}, {name: Last, tick: true}]
        record: {ticks: [Last]})");
    const PageTimeline timeline = picture_run(scenario, {}, {}).picture.timeline;
    const std::vector<std::string> rows = timeline.row_names();
    EXPECT_THAT(std::span(rows).last(2), ElementsAre("A_19998", "Last"));
    EXPECT_EQ(timeline.rows_left_out(), 2U);
}

TEST(PageWindow, ActorsThatFollowOneAnotherHaveRowsOfTheirOwn) {
    const Scenario scenario = load(R"(
        frames: 50
        classes: {Spark: {tick: true, events: [{by: self, do: destroy, target: self}]}}
        actors: [{name: Idle, tick: {start_enabled: false}}]
        events: [{frame: 1, every: 1, do: spawn, class: Spark}])");
    EXPECT_THAT(
        picture_run(scenario, {}, {.asked = FrameRange{40, 42}}).picture.timeline.row_names(),
        ElementsAre("Idle", "Spark_39", "Spark_40", "Spark_41"));
}

TEST(PageWindow, ASpawnedActorHasARowOnlyWhereItTicks) {
    const Scenario scenario = load(kLongRunWithSpike);
    EXPECT_THAT(picture_run(scenario, {}, {}).picture.timeline.row_names(), ElementsAre("Player"));
    EXPECT_THAT(picture_run(scenario, {}, {.focus = 1'000}).picture.timeline.row_names(),
                SizeIs(5));
}

TEST(PageWindow, HoldsTheFirstFaultOfAnyKind) {
    for (const char* fault :
         {"expect: {tick: A, frame: 700, dt: 1}",
          "events: {frame: 700, do: enable_tick, target: A}",
          "events: {frame: 700, do: set_time_dilation, value: 100}",
          "events: {frame: 700, do: destroy_instances, target: A.T, ids: [0, 1]}"}) {
        const Scenario scenario =
            load(fmt::format("frames: 2000\nactors: {{name: A, tick: true, components: {{name: T, "
                             "instances: {{count: "
                             "4, removal: naive}}}}}}\n{}",
                             fault));
        const RunPicture picture = picture_run(scenario, {}, {}).picture;
        EXPECT_EQ(picture.window.from, 640) << fault;
        const bool has_finding = std::ranges::any_of(
            picture.findings,
            [](const PageFinding& finding) { return finding.frames.ranges().at(0).from == 700; });
        EXPECT_TRUE(has_finding || picture.timeline.frames().at(60).notes.at(0).kind == "warning")
            << fault;
    }
}

TEST(PictureOptions, BadValuesAreRefusedAndNothingIsWritten) {
    const Sandbox box;
    box.write("s.yaml", kLongRunWithSpike);
    const std::map<std::string, std::string> complaints{
        {"html --window 5", "but it is '5'"},
        {"html --window 9-3", "such as 100-200"},
        {"html --window 0-3", "such as 100-200"},
        {"html --window 1-2-3", "such as 100-200"},
        {"html --window 1801-1802", "the run has 1800 frames"},
        {"dot --frame 1801", "from 1 to 1800"},
        {"dot --frame two", "from 1 to 1800"},
        {"dot --only Plyer", "did you mean 'Player'?"},
        {"dot --only Player --only Scenery", "'Scenery' matches nothing that can tick"},
        {"dot --only ''", "matches nothing that can tick"}};
    for (const auto& [options, complaint] : complaints) {
        const Result result =
            box.run(fmt::format("ticksim run s.yaml -o out --format {}", options));
        EXPECT_EQ(result.exit, 2) << options;
        EXPECT_THAT(result.err, HasSubstr(complaint));
        EXPECT_FALSE(box.has("out")) << options;
    }
}

TEST(PictureOptions, ExpectationsAreJudgedBeyondThePicture) {
    const Sandbox box;
    box.write("s.yaml",
              fmt::format("{}\nexpect: [{{tick: Spark_*, count: 0}}]", kLongRunWithSpike));
    for (const std::string_view format : {"html", "dot"}) {
        EXPECT_EQ(box.run(fmt::format("ticksim run s.yaml -o {} --format {}", format, format)).exit,
                  1);
        EXPECT_THAT(box.read(format), HasSubstr("Player"));
    }
}

}  // namespace
}  // namespace ticksim::test
