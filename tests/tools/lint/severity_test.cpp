#include "tests/tools/lint/linted.hpp"

namespace ticksim::test {
namespace {

std::vector<std::string> severities(std::string_view yaml, const LintSettings& settings = {}) {
    std::vector<std::string> lines;
    for (const LintFinding& finding : Linted(yaml, settings).report.findings) {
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
      - {name: B, tick: {writes: x, interval: 0.5}})";

TEST(LintSeverity, EachCodeHasADefaultThatSettingsChange) {
    EXPECT_THAT(severities(kOneOfEachLevel),
                ElementsAre("error stale-read", "warning unwritten-read"));
    EXPECT_THAT(severities(kOneOfEachLevel, {.strict = true}),
                ElementsAre("error stale-read", "error unwritten-read"));
    EXPECT_THAT(severities(kOneOfEachLevel, {{{LintCode::StaleRead, LintLevel::Off},
                                              {LintCode::UnwrittenRead, LintLevel::Error},
                                              {LintCode::IntervalOnBoundary, LintLevel::Warning}}}),
                ElementsAre("error unwritten-read", "warning interval-on-boundary"));
}

TEST(LintSeverity, AnAllowOfACodeThatIsOffIsNotCalledIdle) {
    EXPECT_THAT(Linted("frames: 1\nallow: {code: interval-on-boundary}").report.idle_allowances,
                IsEmpty());
    EXPECT_THAT(Linted("frames: 1\nallow: {code: cycle}").report.idle_allowances, SizeIs(1));
}

TEST(LintSeverity, WhatTheCorrectedHiddenEdgesBringIsAWarning) {
    const std::string_view second_mesh = R"(
        frames: 1
        actors:
          - name: Hero
            components:
              - {name: Move, kind: character_movement, tick: {writes: loc}}
              - {name: Mesh, kind: skeletal_mesh}
              - {name: Arms, kind: skeletal_mesh, tick: {reads: loc}}
          - {name: Other, tick: {reads: loc}})";
    EXPECT_THAT(severities(second_mesh), ElementsAre(StartsWith("warning"), StartsWith("error")));
    EXPECT_THAT(severities(second_mesh, {{{LintCode::OrderByLuck, LintLevel::Error},
                                          {LintCode::StaleRead, LintLevel::Error}}}),
                ElementsAre(StartsWith("error"), StartsWith("error")));
    EXPECT_THAT(severities(R"(
        frames: 1
        actors:
          - name: Pawn
            controller: PC
            components: [{name: Move, kind: movement}, {name: Spin, kind: movement, tick: {reads: input}}]
          - {name: PC, tick: {writes: input}})"),
                ElementsAre(StartsWith("warning")));
}

TEST(LintSeverity, WhatAnInheritedEndGroupBringsIsAWarning) {
    const Linted linted(R"(
        frames: 1
        actors:
          - {name: Hero, components: [{name: Mesh, kind: skeletal_mesh}]}
          - {name: Weapon, tick: {depends_on: Hero.Mesh, writes: muzzle}}
          - {name: Laser, tick: {group: PostPhysics, reads: muzzle}})");
    ASSERT_THAT(linted.summary(), ElementsAre("5 order-by-luck frame 1"));
    EXPECT_EQ(linted.first().severity, Severity::Warning);
    EXPECT_THAT(linted.first().notes,
                Contains(HasSubstr("inherits the end group PostPhysics from Hero.Mesh")));
    EXPECT_EQ(linted.first().mend, "give Laser 'depends_on: Weapon'");
}

TEST(LintSeverity, WhatCorrectedCooldownsBringIsAWarning) {
    // The engine ticks B on frames 1, 7 and 13, where ticksim 0.1 had 1, 8 and 14.
    EXPECT_THAT(severities(R"(
        frames: 10
        actors: [{name: A, tick: {interval: 0.05}}, {name: B, tick: {interval: 0.1}}]
        events: [{frame: 8, by: B, do: disable_tick, target: A}, {frame: 4, by: B, do: pause}]
        allow: {code: interval-on-boundary})"),
                ElementsAre("warning event-never-happened", "error event-never-happened"));
    // An interval now stalls in a pause.
    EXPECT_THAT(severities(R"(
        frames: 20
        pauses: {from: 2}
        actors: [{name: Menu, tick: {interval: 0.04, when_paused: true}}]
        events: [{frame: 10, until: 20, every: 1, by: Menu, do: set_interval, target: Menu, value: 0.041}])"),
                ElementsAre("warning event-never-happened"));
}

}  // namespace
}  // namespace ticksim::test
