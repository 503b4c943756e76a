#include "sim/judge/lint/lint.hpp"
#include "tests/engine/instances/forest.hpp"

namespace ticksim::test {
namespace {

// Each as "SEVERITY CODE: MEND".
std::vector<std::string> mesh_findings(std::string_view instances, std::string_view event,
                                       std::string_view more = "frames: 3") {
    std::vector<std::string> lines;
    for (const Finding& finding : lint(load(forest_yaml(instances, {event}, more)))) {
        lines.push_back(fmt::format("{} {}: {}",
                                    finding.severity == Severity::Error ? "error" : "warning",
                                    word_for(finding.code), finding.help));
    }
    return lines;
}

TEST(LintRemoval, AnIndexOutOfRangeIsAWarningWithATriedMend) {
    const std::string_view event = "1 destroy_instances, ids: [4, 4]";
    const std::string more = "frames: 1\nallow:\n- {code: removal-by-luck}";
    EXPECT_THAT(mesh_findings("count: 5, removal: remove_instances", event, more),
                ElementsAre(AllOf(StartsWith("warning index-out-of-range"),
                                  HasSubstr("with 'dedupe: true';"))));
    EXPECT_THAT(mesh_findings("count: 5, removal: remove_instances", event,
                              more + "\n- {code: index-out-of-range, names: F.T}"),
                IsEmpty());
}

// Settings and hits that are right by luck, with the least change that is safe.
struct LuckyMesh {
    std::string_view instances;
    std::string_view first_hit;
    std::string_view second_hit;
    std::string_view mend;
};

TEST(LintRemoval, ThePlayThatBreaksALuckyMeshBreaksItWhenItIsPasted) {
    for (const auto& [instances, first_hit, second_hit, mend] : std::vector<LuckyMesh>{
             {"count: 50, removal: swap", "ids: [1, 3]", "ids: []", "'removal: swap_descending';"},
             {"count: 50, removal: naive", "ids: [3, 1]", "ids: []",
              "'removal: remove_instances';"},
             {"count: 9, removal: swap_descending", "ids: [1]", "ids: [3]", "'dedupe: true';"},
             {"count: 1, removal: remove_instances", "ids: [0, 0]", "ids: []", "'dedupe: true';"},
             {"count: 9, removal: naive", "ids: [1], delay_frames: 2", "ids: []",
              "use 'removal: by_id'"},
             {"count: 9, removal: naive", "ids: [1]", "ids: [3], immediate: true",
              "use 'removal: by_id'"}}) {
        SCOPED_TRACE(fmt::format("{}; {}; {}", instances, first_hit, second_hit));
        const std::vector<Finding> findings = lint(
            load(forest_yaml(instances, {fmt::format("1 destroy_instances, {}", first_hit),
                                         fmt::format("1 destroy_instances, {}", second_hit)})));
        const auto luck = std::ranges::find(findings, FindingCode::RemovalByLuck, &Finding::code);
        ASSERT_NE(luck, findings.end());
        EXPECT_THAT(luck->help, HasSubstr(mend));
        std::string pasted;
        for (const std::string& note : luck->notes) {
            pasted += note.starts_with("- {") ? note + "\n" : "";
        }
        const std::vector<Finding> after =
            lint(load(forest_yaml(instances, {}, pasted + "frames: 6")));
        EXPECT_EQ(std::ranges::count(after, FindingCode::WrongRemoval, &Finding::code), 1)
            << pasted;
    }
}

TEST(LintRemoval, AMeshIsSafeIfItsKindsOfPlayCannotBreakIt) {
    EXPECT_THAT(
        mesh_findings("count: 9, removal: naive", "1 destroy_instances, every: 1, random: {}"),
        IsEmpty());
    EXPECT_THAT(
        mesh_findings("count: 9, removal: swap_descending", "1 destroy_instances, ids: [1, 3]"),
        IsEmpty());
    EXPECT_THAT(mesh_findings("count: 9, removal: search",
                              "1 destroy_instances, ids: [1, 1], delay_frames: 1"),
                IsEmpty());
}

TEST(LintRemoval, NoMendNeedsACallThatTheEngineLacks) {
    const std::string_view event = "1 destroy_instances, ids: [1, 3]";
    EXPECT_THAT(mesh_findings("count: 6, removal: naive", event, "frames: 1\nengine: 4.27"),
                ElementsAre(StartsWith("error wrong-removal: use 'removal: by_id'")));
    EXPECT_THAT(
        mesh_findings("count: 6, removal: remove_instances", event, "frames: 1\nengine: 4.27"),
        ElementsAre(StartsWith("warning not-in-engine")));
    const std::string_view swapping = "count: 6, removal: remove_instances, remove_at_swap: true";
    EXPECT_THAT(mesh_findings(swapping, event, "frames: 1\nengine: 5.1"),
                ElementsAre(StartsWith("warning not-in-engine")));
    EXPECT_THAT(mesh_findings(swapping, event, "frames: 1\nengine: 5.2"), IsEmpty());
}

TEST(LintRemoval, ARemovalThatNeverHitsIsAWarning) {
    EXPECT_THAT(
        mesh_findings("count: 5", "1 destroy_instances, sphere: {center: [0, 900, 0], radius: 5}"),
        ElementsAre(StartsWith("warning removal-hits-nothing")));
    EXPECT_THAT(mesh_findings("count: 5", "1 destroy_instances, every: 1, ids: [0]"), IsEmpty());
}

TEST(LintRemoval, EachKindOfFaultIsAnErrorWithATriedMend) {
    const std::string_view event = "1 destroy_instances, ids: [1]";
    EXPECT_THAT(mesh_findings("count: 4, removal: scale_to_zero, sync_transform: false", event),
                ElementsAre(StartsWith(
                    "error wrong-removal: play like this is safe with 'sync_transform")));
    EXPECT_THAT(mesh_findings("count: 4, removal: naive, game_table: swap", event),
                ElementsAre(AllOf(
                    StartsWith("error wrong-removal"), HasSubstr("safe with 'game_table: shift';"),
                    HasSubstr("'removal: by_id' with 'game_table: swap' is always"))));
    EXPECT_THAT(
        mesh_findings("count: 4, removal: swap, sync_transform: false", event),
        ElementsAre(AllOf(StartsWith("error wrong-removal"), HasSubstr("not for foliage"))));
}

}  // namespace
}  // namespace ticksim::test
