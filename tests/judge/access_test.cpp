#include <set>

#include "sim/judge/lint/lint.hpp"
#include "tests/judge/linted.hpp"
#include "tests/support/random_scenario.hpp"

namespace ticksim::test {
namespace {

TEST(StaleRead, AReaderBeforeItsWriterLags) {
    const Linted linted(R"(
        frames: 3
        actors:
          - {name: Camera, tick: {reads: player.Location}}
          - {name: Player, tick: {writes: self.location}})");
    EXPECT_THAT(linted.summary(), ElementsAre("3 stale-read frames 1-3"));
    EXPECT_EQ(linted.first().help, "give Camera 'depends_on: Player'");
    EXPECT_FALSE(linted.first().is_intermittent);
}

TEST(StaleRead, AGuaranteedOrderIsClean) {
    EXPECT_THAT(Linted(R"(
        frames: 3
        actors:
          - {name: Direct, tick: {reads: x, depends_on: Writer}}
          - {name: Indirect, tick: {reads: x, depends_on: Direct}}
          - {name: Later, tick: {reads: x, group: PostPhysics}}
          - {name: Writer, tick: {reads: x, writes: x}}
        camera_managers: [{name: View, reads: x}])")
                    .summary(),
                IsEmpty());
}

TEST(StaleRead, ACoolingLinkBreaksTheChainOnSomeFrames) {
    const Linted linted(R"(
        frames: 4
        delta: 0.25
        actors:
          - {name: Body, tick: {depends_on: Brain, reads: x}}
          - {name: Brain, tick: {interval: 0.6, depends_on: Eyes}}
          - {name: Eyes, tick: {group: PostPhysics, writes: x}})");
    EXPECT_THAT(linted.summary(), ElementsAre("4 stale-read frames 2-3"));
    EXPECT_TRUE(linted.first().is_intermittent);
    EXPECT_THAT(linted.first().notes, Contains(AllOf(HasSubstr("Brain"), HasSubstr("cooling"))));
}

TEST(StaleRead, CopiesGiveOneFindingAndAMendForThemAll) {
    const Linted linted(R"(
        frames: 1
        actors:
          - {name: Radar, tick: {reads: Tank_*.aim}}
          - {name: Turret, count: 200, tick: {reads: "Tank_#.aim"}}
          - name: Tank
            count: 200
            tick: {reads: self.aim}
            components: [{name: Gun, tick: {writes: self.aim}}])");
    ASSERT_THAT(linted.findings, SizeIs(3));
    EXPECT_EQ(linted.findings[1].subjects.size(), 200U);
    EXPECT_EQ(linted.findings[0].help, "give Radar 'depends_on: Tank_*.Gun'");
    EXPECT_EQ(linted.findings[1].help, "give Turret_* 'depends_on: Tank_#.Gun'");
    EXPECT_EQ(linted.findings[2].help, "give Tank_* 'depends_on: self.Gun'");
}

TEST(StaleRead, TimersAndTickablesAreMendedByAGroup) {
    const Linted linted(R"(
        frames: 3
        actors:
          - {name: Hud, tick: {reads: score}, timers: [{name: T, rate: 0.01, writes: score}]})");
    EXPECT_THAT(linted.summary(), ElementsAre("3 stale-read frame 2"));
    EXPECT_EQ(linted.first().help, "give Hud 'group: PostUpdateWork'");
}

TEST(StaleRead, TheMendDoesNotMakeACycle) {
    const Linted linted(R"(
        frames: 1
        actors:
          - {name: A, tick: {reads: x}}
          - {name: B, tick: {writes: x, depends_on: A}})");
    EXPECT_EQ(linted.first().help,
              "remove the dependency of B on A (line 5), and give A 'depends_on: B'");
}

TEST(StaleRead, TwoThatUpdateOneValueInAGuaranteedOrderAreClean) {
    EXPECT_THAT(Linted(R"(
        frames: 1
        actors:
          - {name: A, tick: {reads: x, writes: x}}
          - {name: B, tick: {reads: x, writes: x, depends_on: A}})")
                    .summary(),
                IsEmpty());
}

TEST(OrderByLuck, CoversReadersAndOtherWriters) {
    const Linted linted(R"(
        frames: 2
        actors:
          - {name: A, tick: {writes: [x, y], high_priority: true}}
          - {name: B, tick: {reads: x}}
          - {name: C, tick: {writes: y}})");
    EXPECT_THAT(linted.summary(),
                ElementsAre("4 order-by-luck frames 1-2", "5 order-by-luck frames 1-2"));
}

TEST(OrderByLuck, OneLooseWriterAmongManyIsFound) {
    const Linted linted(R"(
        frames: 1
        actors:
          - {name: Bee, count: 150, tick: {writes: honey}}
          - {name: Bear, tick: {writes: honey}}
          - {name: Keeper, tick: {reads: honey, depends_on: Bee_*}}
        allow: [{code: order-by-luck, names: [Bee_*, honey]}])");
    EXPECT_THAT(linted.summary(), ElementsAre("5 order-by-luck frame 1"));
    EXPECT_THAT(linted.first().names, ElementsAre("Keeper", "Bear", "honey"));
}

TEST(Allow, AcceptsOnlyWhatInvolvesEveryName) {
    const Linted linted(R"(
        frames: 1
        actors:
          - {name: Camera, tick: {reads: x}}
          - {name: Player, tick: {writes: x}}
          - {name: Car, tick: {writes: x, depends_on: Player}}
        allow:
          - {code: stale-read, names: [Camera, Player]}
          - {code: order-by-luck, names: Camera})");
    ASSERT_THAT(linted.summary(), ElementsAre("3 stale-read frame 1", "8 allow-unused no frame"));
    EXPECT_THAT(linted.first().names, ElementsAre("Camera", "Car", "x"));
}

TEST(Allow, BadEntriesAndNamesAreErrors) {
    const auto errors = [](std::string_view tick, std::string_view allow) {
        return errors_of(fmt::format(
            "frames: 1\nactors: [{{name: Hero, tick: {{{}}}}}]\nallow: [{}]", tick, allow));
    };
    EXPECT_THAT(errors("", "{code: stale-reed}"), ElementsAre(HasSubstr("stale-read")));
    EXPECT_THAT(errors("", "{names: Hero}"), ElementsAre(HasSubstr("needs 'code'")));
    EXPECT_THAT(errors("", "{code: cycle, names: Heru}"),
                ElementsAre(HasSubstr("did you mean 'Hero'")));
    EXPECT_THAT(errors("reads: 'x#'", ""), ElementsAre(HasSubstr("needs a number")));
    EXPECT_THAT(errors("reads: ''", ""), ElementsAre(HasSubstr("empty name")));
    EXPECT_THAT(errors("reads: 'a*', writes: a.b", ""), ElementsAre(HasSubstr("matches nothing")));
    EXPECT_THAT(errors_of("frames: 1\ntickables: [{name: T, reads: self.x}]"),
                ElementsAre(HasSubstr("needs an actor")));
}

TEST(Reads, AllReadingAllIsHeldToALimit) {
    EXPECT_THAT(
        errors_of("frames: 1\nactors: [{name: A, count: 2100, tick: {reads: A_*, writes: self}}]"),
        ElementsAre(HasSubstr("over the limit of 4,000,000 reads and writes")));
}

TEST(Reads, ANameThatNothingWritesIsAWarning) {
    EXPECT_THAT(
        simulate("frames: 1\nactors: [{name: A, tick: {reads: helth, writes: health}}]").warnings,
        ElementsAre(AllOf(HasSubstr("nothing writes 'helth'"), HasSubstr("'health'"))));
}

using Fault = std::tuple<FindingCode, SourceOffset, FrameNumber>;

// Its actor was spawned in mid-frame, too late for its own group.
bool is_late_spawn(const Scenario& scenario, ObjectId tick, FrameView& view) {
    const Visit* visit = view.dependencies().visit_of(tick);
    return visit != nullptr && visit->earliest_open > visit->own_group &&
           std::ranges::any_of(view.frame().events, [&](const EventRecord& event) {
               return event.action == Action::Spawn && !event.ignored && event.ticks_before > 0 &&
                      scenario.ticks[*event.target].actor == scenario.ticks[tick].actor;
           });
}

// The two codes as their definitions give them, pair by pair.
std::set<Fault> faults_by_definition(const Scenario& scenario) {
    std::set<Fault> faults;
    for (Run run(scenario); run.record_all_reasons().advance();) {
        FrameView& view = run.view();
        for (const Access& use : scenario.accesses) {
            for (const Access& write : scenario.accesses) {
                const std::uint32_t used = view.first_tick_of(use.tick);
                const std::uint32_t written = view.first_tick_of(write.tick);
                if (!write.writes || write.value != use.value ||
                    std::max(used, written) == kNoIndex ||
                    is_late_spawn(scenario, write.tick, view)) {
                    continue;
                }
                if (used < written && !use.writes) {
                    faults.emplace(FindingCode::StaleRead, use.place, view.frame().number);
                } else if (written < used &&
                           !view.guarantees().is_guaranteed(write.tick, use.tick)) {
                    faults.emplace(FindingCode::OrderByLuck, use.place, view.frame().number);
                }
            }
        }
    }
    return faults;
}

// Before the stale reads of one loop are made one finding.
std::vector<Finding> lint_unmerged(const Scenario& scenario) {
    Run run(scenario);
    Lint checks(run, {.tries_mends = false});
    run.watch(checks).finish();
    std::vector<Finding> findings;
    for (const auto& [key, finding] : checks.context().log.all()) {
        findings.push_back(finding);
    }
    return findings;
}

TEST(Accesses, TheSearchFindsWhatTheDefinitionsDo) {
    std::size_t found = 0;
    for (std::uint64_t seed = 1; seed <= 25; ++seed) {
        Scenario scenario = load(random_scenario(seed, {.frames = 4}));
        Luck luck(seed);
        for (int each = 0; each < 16; ++each) {
            const ValueId value = scenario.values.add(fmt::format("x{}", each));
            for (const ObjectId tick : scenario.ticks.ids()) {
                if (const std::size_t role = luck.pick(3); role > 0) {
                    scenario.accesses.push_back(
                        {value, tick, id_at<SourceOffset>(scenario.accesses.size()), role == 1});
                }
            }
        }
        std::set<Fault> faults;
        for (const Finding& finding : lint_unmerged(scenario)) {
            for (const FrameRange range : finding.frames.ranges()) {
                for (auto frame = range.from;
                     finding.code <= FindingCode::OrderByLuck && frame <= range.to; ++frame) {
                    faults.emplace(finding.code, finding.place, frame);
                }
            }
        }
        found += faults.size();
        ASSERT_TRUE(faults == faults_by_definition(scenario)) << "seed " << seed;
    }
    EXPECT_GT(found, 1000U);
}

}  // namespace
}  // namespace ticksim::test
