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
    EXPECT_THAT(mesh_findings("count: 5, removal: remove_instances", event),
                ElementsAre(StartsWith(
                    "warning index-out-of-range: this run is right with 'dedupe: true'")));
    EXPECT_THAT(mesh_findings("count: 5, removal: remove_instances", event,
                              "frames: 1\nallow: {code: index-out-of-range, names: F.T}"),
                IsEmpty());
}

TEST(LintRemoval, ARemovalThatNeverHitsIsAWarning) {
    EXPECT_THAT(
        mesh_findings("count: 5", "1 destroy_instances, sphere: {center: [0, 900, 0], radius: 5}"),
        ElementsAre(StartsWith("warning removal-hits-nothing")));
    EXPECT_THAT(mesh_findings("count: 5", "1 destroy_instances, every: 1, ids: [0]"), IsEmpty());
}

TEST(LintRemoval, EachKindOfFaultIsAnErrorWithATriedMend) {
    const std::string_view event = "1 destroy_instances, ids: [1]";
    EXPECT_THAT(
        mesh_findings("count: 4, removal: scale_to_zero, sync_transform: false", event),
        ElementsAre(StartsWith("error wrong-removal: this run is right with 'sync_transform")));
    EXPECT_THAT(mesh_findings("count: 4, removal: naive, game_table: swap", event),
                ElementsAre(AllOf(
                    StartsWith("error wrong-removal"), HasSubstr("right with 'game_table: shift';"),
                    HasSubstr("'removal: by_id' with 'game_table: swap' is always"))));
    EXPECT_THAT(
        mesh_findings("count: 4, removal: swap, sync_transform: false", event),
        ElementsAre(AllOf(StartsWith("error wrong-removal"), HasSubstr("not for foliage"))));
}

}  // namespace
}  // namespace ticksim::test
