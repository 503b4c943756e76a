#include "sim/tools/explain/value.hpp"

#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

Explanation explained_value(std::string_view yaml, std::string_view name,
                            std::optional<FrameNumber> frame = {}) {
    const Scenario scenario = load(yaml);
    const auto value = std::ranges::find(scenario.values, name) - scenario.values.begin();
    return explain_value(scenario, id_at<ValueId>(static_cast<std::size_t>(value)), frame);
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

TEST(ExplainValue, TheCommandNamesWhatIsWrong) {
    const Sandbox box;
    box.write("a.yaml", "frames: 2\nactors: [{name: A, tick: {reads: view, writes: view}}]");
    EXPECT_THAT(box.run("ticksim explain a.yaml --value VIEW").out,
                StartsWith("'view' is written by A"));
    const Result misspelt = box.run("ticksim explain a.yaml --value veiw");
    EXPECT_EQ(misspelt.exit, 2);
    EXPECT_THAT(misspelt.err, HasSubstr("'view'"));
    EXPECT_EQ(box.run("ticksim explain a.yaml").exit, 2);
    EXPECT_EQ(box.run("ticksim explain a.yaml A --value view").exit, 2);
}

}  // namespace
}  // namespace ticksim::test
