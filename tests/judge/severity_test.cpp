#include "tests/judge/linted.hpp"

namespace ticksim::test {
namespace {

std::vector<std::string> severities(std::string_view yaml, const LintSettings& settings = {}) {
    std::vector<std::string> lines;
    for (const Finding& finding : Linted(yaml, settings).findings) {
        lines.push_back(fmt::format("{} {}",
                                    finding.severity == Severity::Error ? "error" : "warning",
                                    word_for(finding.code)));
    }
    return lines;
}

constexpr std::string_view kOneOfEachLevel = R"(
    frames: 2
    actors:
      - {name: A, tick: {reads: [x, y]}}
      - {name: B, tick: {writes: x, interval: 0.5}}
      - {name: C, tick: {stagger_frames: 2}})";

TEST(LintSeverity, EachCodeHasADefaultThatSettingsChange) {
    EXPECT_THAT(severities(kOneOfEachLevel), ElementsAre("error stale-read", "error unwritten-read",
                                                         "warning setting-without-effect"));
    EXPECT_THAT(
        severities(kOneOfEachLevel, {.strict = true}),
        ElementsAre("error stale-read", "error unwritten-read", "error setting-without-effect"));
    EXPECT_THAT(
        severities(kOneOfEachLevel, {{{FindingCode::StaleRead, LintLevel::Off},
                                      {FindingCode::UnwrittenRead, LintLevel::Warning},
                                      {FindingCode::IntervalOnBoundary, LintLevel::Warning}}}),
        ElementsAre("warning unwritten-read", "warning interval-on-boundary",
                    "warning setting-without-effect"));
}

TEST(LintSeverity, AnAllowOfACodeThatIsOffIsNotCalledIdle) {
    EXPECT_THAT(severities("frames: 1\nallow: {code: interval-on-boundary}"), IsEmpty());
    EXPECT_THAT(severities("frames: 1\nallow: {code: cycle}"), ElementsAre("warning allow-unused"));
}

TEST(LintSeverity, LuckThatAMissingHiddenEdgeBringsIsAnError) {
    const std::string_view second_mesh = R"(
        frames: 1
        actors:
          - name: Hero
            components:
              - {name: Move, kind: character_movement, tick: {writes: loc}}
              - {name: Mesh, kind: skeletal_mesh}
              - {name: Arms, kind: skeletal_mesh, tick: {reads: loc}}
          - {name: Other, tick: {reads: loc}})";
    EXPECT_THAT(severities(second_mesh), ElementsAre(StartsWith("error"), StartsWith("error")));
    EXPECT_THAT(severities(R"(
        frames: 1
        actors:
          - name: Pawn
            controller: PC
            components: [{name: Move, kind: movement}, {name: Spin, kind: movement, tick: {reads: input}}]
          - {name: PC, tick: {writes: input}})"),
                ElementsAre(StartsWith("error")));
}

TEST(LintSeverity, LuckThatAnInheritedEndGroupBringsIsAnError) {
    const Linted linted(R"(
        frames: 1
        actors:
          - {name: Hero, components: [{name: Mesh, kind: skeletal_mesh}]}
          - {name: Weapon, tick: {depends_on: Hero.Mesh, writes: muzzle}}
          - {name: Laser, tick: {group: PostPhysics, reads: muzzle}})");
    ASSERT_THAT(linted.summary(), ElementsAre("5 order-by-luck frame 1"));
    EXPECT_EQ(linted.first().severity, Severity::Error);
    EXPECT_THAT(linted.first().notes,
                Contains(HasSubstr("inherits the end group PostPhysics from Hero.Mesh")));
    EXPECT_EQ(linted.first().help, "give Laser 'depends_on: Weapon'");
}

}  // namespace
}  // namespace ticksim::test
