#include "sim/explain/pictures/divergence.hpp"

#include "sim/base/text.hpp"
#include "sim/trace/golden.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

std::optional<SideBySide> diverge(std::string_view before, std::string_view after,
                                  bool ignore_luck = false) {
    const std::string trace = trace_of(before);
    StringSource golden(trace);
    return first_divergence(load(after), golden, ignore_luck);
}

// Each row as "mark: golden | run".
std::vector<std::string> rows_of(const std::optional<SideBySide>& sides) {
    std::vector<std::string> rows;
    for (const SideBySide::Row& row : sides.value().rows) {
        rows.push_back(
            fmt::format("{}: {}|{}", word_for(row.mark), row.golden.subject, row.run.subject));
    }
    return rows;
}

std::string ticking(std::string_view names, std::string_view rest = "frames: 1") {
    std::string yaml = fmt::format("{}\nactors:\n", rest);
    for (const std::string_view name : split(names, ' ')) {
        yaml += fmt::format("  - {{name: {}, tick: true}}\n", name);
    }
    return yaml;
}

TEST(Divergence, MarksWhatIsGoneNewAndMoved) {
    EXPECT_THAT(rows_of(diverge(ticking("A B C D E"), ticking("B C A E F"))),
                ElementsAre("same: frame 1|frame 1", "moved: A|", "same: B|B", "same: C|C",
                            "moved: |A", "gone: D|", "same: E|E", "new: |F"));
}

TEST(Divergence, IsTheFirstFrameThatDiffers) {
    const auto sides = diverge(
        ticking("A", "frames: 9"),
        ticking("A",
                "frames: 9\nevents: [{frame: 4, do: set_group, target: A, value: PostPhysics}]"));
    EXPECT_EQ(sides.value().frame, 4);
    EXPECT_THAT(rows_of(sides), ElementsAre("same: frame 4|frame 4", "changed: A|A",
                                            "new: |the event 'set_group A to PostPhysics'"));
}

TEST(Divergence, AFrameMayBeOnOneSideOnly) {
    const std::string two = ticking("A", "frames: 2");
    EXPECT_THAT(rows_of(diverge(two, ticking("A"))), ElementsAre("gone: frame 2|", "gone: A|"));
    EXPECT_THAT(rows_of(diverge(ticking("A"), two)), ElementsAre("new: |frame 2", "new: |A"));
    EXPECT_EQ(diverge(two, ticking("A", "frames: 2\nrecord: {frames: [2]}")).value().frame, 1);
}

TEST(Divergence, PassesOverLuckOnlyIfAsked) {
    const std::string before = ticking("A B", "frames: 5");
    const std::string after = ticking("B A", "frames: 5\npauses: [{from: 3}]");
    EXPECT_EQ(diverge(before, after).value().frame, 1);
    EXPECT_EQ(diverge(before, after, true).value().frame, 3);
}

TEST(Divergence, ADigestStandsBesideADigest) {
    const std::string_view digest = "frames: 1\nrecord: {detail: digest}";
    EXPECT_THAT(rows_of(diverge(ticking("A", digest), ticking("B"))),
                Contains("changed: ticks|ticks"));
    EXPECT_FALSE(diverge(ticking("A", digest), ticking("A")));
}

TEST(Divergence, MayLieOnlyInTheFinalStateOfAMesh) {
    const auto mesh_of = [](int count) {
        return fmt::format(
            "frames: 1\nactors: [{{name: F, components: [{{name: T, instances: {{count: {}}}}}]}}]",
            count);
    };
    const auto sides = diverge(mesh_of(2), mesh_of(3));
    EXPECT_EQ(sides.value().frame, std::nullopt);
    EXPECT_THAT(rows_of(sides), ElementsAre("changed: F.T|F.T"));
}

TEST(Divergence, LongListsShowTheIdsThatDiffer) {
    const auto without = [](int id) {
        return fmt::format(
            "{{frames: 1, record: {{frames: []}}, actors: {{name: F, components: {{name: T, "
            "instances: {{count: 100}}}}}},"
            " events: {{frame: 1, do: destroy_instances, target: F.T, ids: {}}}}}",
            id);
    };
    const SideBySide::Row row = diverge(without(70), without(71)).value().rows.at(0);
    EXPECT_THAT(row.golden.detail, testing::EndsWith("only here: 71"));
    EXPECT_THAT(row.run.detail, testing::EndsWith("only here: 70"));
}

TEST(Divergence, OfSummariesIsEntryByEntry) {
    const std::string_view summary = "frames: 2\nrecord: {detail: summary}";
    EXPECT_THAT(rows_of(diverge(ticking("A", summary), ticking("A B", summary))),
                ElementsAre("same: the run|the run", "same: A|A", "new: |B"));
}

TEST(Divergence, SkipsEqualLinesFarFromADifferenceAndStopsAtAThousandRows) {
    const auto crowd = [](int count) {
        return fmt::format("frames: 1\nactors: [{{name: A, tick: true, count: {}}}]", count);
    };
    const std::vector<std::string> rows = rows_of(diverge(crowd(107), crowd(1'200)));
    ASSERT_THAT(rows, SizeIs(1'001));
    EXPECT_EQ(rows.front(), "skipped: 100 equal lines|");
    EXPECT_EQ(rows.at(9), "new: |A_107");
    EXPECT_EQ(rows.back(), "skipped: 102 more lines|");
}

TEST(Divergence, IsFoundJustWhenTheDiffFindsOne) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const Scenario scenario = load(random_scenario(seed));
        StringSink trace;
        write_trace(scenario, trace, seed % 4 == 0 ? Luck() : Luck(seed));
        for (const bool ignore_luck : {false, true}) {
            StringSource for_diff(trace.text);
            StringSource for_page(trace.text);
            EXPECT_EQ(first_divergence(scenario, for_page, ignore_luck).has_value(),
                      !diff_against(scenario, for_diff, ignore_luck).lines.empty())
                << "seed " << seed << ", ignore_luck " << ignore_luck;
        }
    }
}

}  // namespace
}  // namespace ticksim::test
