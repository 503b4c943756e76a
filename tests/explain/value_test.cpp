#include "sim/explain/value.hpp"

#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

Explanation explained_value(std::string_view yaml, std::string_view name,
                            std::optional<FrameNumber> frame = {}) {
    return explain_value(load(yaml), name, frame);
}

TEST(ExplainValue, GivesTheFramesLostAtEachLinkAndWhy) {
    const Explanation lines = explained_value(R"(
        frames: 5
        actors:
          - {name: B, tick: {reads: a, writes: b}}
          - {name: C, tick: {reads: [b, typo], writes: c}}
          - {name: D, tick: {group: PostPhysics, reads: c, writes: d}}
          - {name: A, tick: {group: PostPhysics, writes: a}})",
                                              "d");
    EXPECT_THAT(lines, Contains("  it is 2 frames behind 'a': a -> b -> c -> d"));
    EXPECT_THAT(lines, Contains(AllOf(StartsWith("  D reads 'c'"), HasSubstr("no frame lost"))));
    EXPECT_THAT(lines,
                Contains(AllOf(StartsWith("    C reads 'b'"),
                               HasSubstr("1 frame lost, because B runs before C only by luck"))));
    EXPECT_THAT(lines, Contains(AllOf(StartsWith("      B reads 'a'"),
                                      HasSubstr("1 frame lost, because B runs before A"))));
    EXPECT_THAT(lines, Contains(AllOf(HasSubstr("'typo'"), HasSubstr("nothing writes"))));
}

TEST(ExplainValue, AWriterOnAnIntervalCostsMoreInSomeFramesThanInOthers) {
    // 0.21 s is 12.6 frames, so the gaps are of 12 and 13.
    const std::string_view scenario = R"(
        frames: 60
        actors:
          - {name: Target, tick: {interval: 0.21, writes: loc}}
          - {name: Camera, tick: {group: PostPhysics, reads: loc, writes: view}})";
    EXPECT_THAT(explained_value(scenario, "view"),
                Contains(HasSubstr("it is up to 12 frames behind 'loc'")));
    EXPECT_THAT(explained_value(scenario, "loc"), Contains(AllOf(HasSubstr("up to 12 frames lost"),
                                                                 HasSubstr("interval is 0.21 s"))));
    EXPECT_THAT(explained_value(scenario, "view", 4),
                Contains(HasSubstr("it is 3 frames behind 'loc'")));
}

TEST(ExplainValue, GivesTheAgesThatALatencyJudges) {
    const std::string scenario = R"(
        frames: 20
        pauses: {from: 11, to: 15}
        actors:
          - {name: A, tick: {writes: a}}
          - {name: B, tick: {group: DuringPhysics, reads: a, writes: b}}
          - {name: C, tick: {group: PostPhysics, reads: b, writes: c}}
        events: )";
    // Frames 6-10 and 16-20 go by without a write.
    const std::string frozen = scenario + "{frame: 6, do: disable_tick, target: C}";
    EXPECT_THAT(explained_value(frozen, "c"), Contains(HasSubstr("up to 10 frames behind 'a'")));
    EXPECT_THAT(explained_value(frozen, "c", 16), Contains(HasSubstr("is 6 frames behind 'a'")));
    EXPECT_THAT(
        explained_value(
            scenario +
                "[{frame: 1, do: disable_tick, target: B}, {frame: 8, do: enable_tick, target: B}]",
            "c"),
        Contains(HasSubstr("is 7 frames behind 'a'")));
}

}  // namespace
}  // namespace ticksim::test
