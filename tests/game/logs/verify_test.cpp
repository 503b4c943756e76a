#include "sim/game/logs/verify.hpp"

#include "sim/base/text.hpp"
#include "sim/order/guarantees.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/simulate.hpp"
#include "tests/support/synthetic_log.hpp"

namespace ticksim::test {
namespace {

using enginelog::Mismatch;
using enginelog::VerifyReport;

constexpr std::uint64_t kVerifySeeds = 80;

VerifyReport report_on(const Scenario& scenario, std::string_view log) {
    StringSource source(log);
    return verify_capture(scenario, source);
}

VerifyReport report_on(std::string_view actors, std::initializer_list<std::string_view> frames) {
    std::vector<SyntheticFrame> logged;
    for (const std::string_view frame : frames) {
        logged.push_back(frame_of(frame));
    }
    return report_on(load(fmt::format("{{frames: 3, actors: {}}}", actors)), capture_text(logged));
}

std::vector<Mismatch> kinds_in(const VerifyReport& report) {
    std::vector<Mismatch> kinds;
    for (const auto& section : report.sections()) {
        kinds.push_back(section.first);
    }
    return kinds;
}

std::string text_of(const VerifyReport& report) { return describe(report, "log", true); }

constexpr std::string_view kThreeActors =
    "[{name: A, tick: true}, {name: B, tick: {depends_on: A}}, {name: C, tick: true}, {name: Off}]";

TEST(Verify, TellsEachKindOfDifference) {
    const auto kinds = [](std::string_view frame) {
        return kinds_in(report_on(kThreeActors, {frame}));
    };
    EXPECT_THAT(kinds("a C B"), IsEmpty());
    EXPECT_THAT(kinds("C A B"), ElementsAre(Mismatch::Luck));
    EXPECT_THAT(kinds("B A C"), ElementsAre(Mismatch::BrokenGuarantee));
    EXPECT_THAT(kinds("A B C/4"), ElementsAre(Mismatch::OtherGroup));
    EXPECT_THAT(kinds("A B"), ElementsAre(Mismatch::Missing));
    EXPECT_THAT(kinds("A C B X"), ElementsAre(Mismatch::Unknown));
    EXPECT_THAT(kinds("A C B Off"), ElementsAre(Mismatch::Unexpected));
}

TEST(Verify, OnlyStrictFailsOnStrangers) {
    const VerifyReport report = report_on(kThreeActors, {"A C B", "A C B X.Y", "A C B X.Y"});
    EXPECT_TRUE(report.passes(false));
    EXPECT_FALSE(report.passes(true));
}

TEST(Verify, GoesByTheIntervalTicksThatFellDueInTheLog) {
    constexpr std::string_view kActors =
        "[{name: Slow, tick: {interval: 1, group: PostPhysics}}, {name: B, tick: {depends_on: "
        "Slow}}]";
    EXPECT_THAT(kinds_in(report_on(kActors, {"B", "Slow/4 B/4"})), ElementsAre(Mismatch::Phase));
    EXPECT_THAT(kinds_in(report_on(kActors, {"B", "B/4 Slow/4"})),
                Contains(Mismatch::BrokenGuarantee));
    EXPECT_THAT(kinds_in(report_on(kActors, {"B/4"})), Contains(Mismatch::OtherGroup));
}

TEST(Verify, FollowsInheritedEndGroups) {
    constexpr std::string_view kActors =
        "[{name: Mesh, tick: {end_group: PostPhysics}}, {name: Gun, tick: {depends_on: Mesh}},"
        " {name: Late, tick: {group: DuringPhysics}}]";
    SyntheticFrame frame = frame_of("Mesh Late/2 Gun");
    const auto kinds = [&](std::string_view engine) {
        return kinds_in(
            report_on(load(fmt::format("{{frames: 1, engine: '{}', actors: {}}}", engine, kActors)),
                      capture_text({frame})));
    };
    frame[0].end_group = TickGroup::PostPhysics;
    EXPECT_THAT(kinds("5.5"), ElementsAre(Mismatch::BrokenGuarantee));
    frame[2].end_group = TickGroup::PostPhysics;
    EXPECT_THAT(kinds("5.6"), ElementsAre(Mismatch::Luck));
    EXPECT_THAT(kinds("5.5"), ElementsAre(Mismatch::OtherEndGroup, Mismatch::Luck));
}

TEST(Verify, ExpectsNoLineForDelaysOrTheStepsAroundTheGroups) {
    constexpr std::string_view kRest =
        "[{name: A, tick: true, delays: [{name: Wait, duration: 0}]}, {name: B, tick: true}],"
        "tickables: [{name: Net, step: NetReceive}, {name: Last, step: Engine}], events: ["
        "{frame: 1, by: A, do: start_delay, target: 'A:Wait'},"
        "{frame: 1, by: B, do: enable_tick, target: B},"
        "{by: 'A:Wait', do: disable_tick, target: B}]";
    EXPECT_THAT(kinds_in(report_on(kRest, {"A B", "A", "A"})), IsEmpty());
    EXPECT_THAT(kinds_in(report_on(kRest, {"A B", "A B"})), ElementsAre(Mismatch::Unexpected));
    // The delay resumes inside A's tick, so with B first the two have raced.
    EXPECT_THAT(kinds_in(report_on(kRest, {"B A", "A B"})), Contains(Mismatch::NotJudged));
}

TEST(Verify, FollowsPossessionInPlay) {
    constexpr std::string_view kRest =
        "[{name: Pawn, tick: true}, {name: PC, tick: true}],"
        "events: [{frame: 2, do: possess, target: Pawn, controller: PC}]";
    EXPECT_THAT(kinds_in(report_on(kRest, {"Pawn PC", "PC Pawn"})), IsEmpty());
    EXPECT_THAT(kinds_in(report_on(kRest, {"Pawn PC", "Pawn PC"})),
                ElementsAre(Mismatch::BrokenGuarantee));
}

TEST(Verify, FollowsEventsAndPausesAndRunsOn) {
    constexpr std::string_view kRest =
        "[{name: A, tick: true}, {name: B, tick: true, placed: false}], pauses: [{from: 2, to: 2}],"
        "events: [{frame: 3, by: A, do: spawn, target: B}]";
    EXPECT_THAT(kinds_in(report_on(kRest, {"A", "A B/2", "A B", "A B"})), IsEmpty());
    EXPECT_THAT(kinds_in(report_on(kRest, {"A", "A B/2", "A B", "A"})),
                ElementsAre(Mismatch::Missing));
}

TEST(Verify, KnowsActorsThatAreSpawnedFromAClass) {
    constexpr std::string_view kRest =
        "[{name: A, tick: true}], classes: {B: {tick: {depends_on: A}}},"
        "events: [{frame: 1, every: 1, do: spawn, class: B}]";
    const auto kinds = [&](std::string_view second_frame) {
        return kinds_in(report_on(kRest, {"A B_0", second_frame}));
    };
    EXPECT_THAT(kinds("A B_0 B_1"), IsEmpty());
    EXPECT_THAT(kinds("A B_0"), ElementsAre(Mismatch::Missing));
    EXPECT_THAT(kinds("A B_0 B_1 B_2"), ElementsAre(Mismatch::Unexpected));
    EXPECT_THAT(kinds("B_1 A B_0"), ElementsAre(Mismatch::BrokenGuarantee));
}

TEST(Verify, LeavesUnjudgedWhatARaceDecides) {
    constexpr std::string_view kRest =
        "[{name: On, tick: true}, {name: Off, tick: true}, {name: X, tick: true}], events: ["
        "{frame: 1, by: Off, do: disable_tick, target: X}, {frame: 1, by: On, do: enable_tick, "
        "target: X}]";
    EXPECT_THAT(kinds_in(report_on(kRest, {"Off On X", "On Off X"})),
                ElementsAre(Mismatch::Luck, Mismatch::NotJudged));
    EXPECT_THAT(kinds_in(report_on(kRest, {"On Off X", "On Off X"})),
                ElementsAre(Mismatch::Unexpected));
}

TEST(Verify, AnIntervalMayHaveFallenDueUnseenInAPause) {
    constexpr std::string_view kRest =
        "[{name: A, tick: {interval: 1, when_paused: true}}, {name: X, tick: true}],"
        "pauses: [{from: 2, to: 2}], events: [{frame: 2, by: A, do: destroy, target: X}]";
    EXPECT_THAT(kinds_in(report_on(kRest, {"A X", ""})), ElementsAre(Mismatch::NotJudged));
}

TEST(Verify, MatchesNamesAsImportMakesThem) {
    const Scenario scenario = load(R"(
        frames: 1
        physics: true
        actors:
          - {name: Door@A, tick: true}
          - {name: Door@B, tick: {depends_on: Door@A}}
          - {name: a_b, tick: true}
          - {name: a_b~2, tick: true}
          - {name: Doll, count: 2, components: [{name: M, kind: skeletal_mesh, simulate_physics: true}]})");
    SyntheticFrame frame =
        frame_of("a#b a*b Doll_0.M Doll_1.M World:StartPhysics/1 World:EndPhysics/3");
    frame.insert(frame.begin(), {{engine_name("Door", "UEDPIE_1_A")}, {engine_name("Door", "B")}});
    frame.insert(frame.end(), 2,
                 {"FSkeletalMeshComponentEndPhysicsTickFunction", TickGroup::EndPhysics});
    EXPECT_TRUE(report_on(scenario, capture_text({frame})).passes(true));
    frame.pop_back();
    std::swap(frame[0], frame[1]);
    EXPECT_THAT(kinds_in(report_on(scenario, capture_text({frame}))),
                ElementsAre(Mismatch::BrokenGuarantee, Mismatch::Missing));
}

TEST(Verify, KnowsWhatALogCallsACharactersComponents) {
    constexpr std::string_view kHero = "[{name: Hero, class: Character}]";
    EXPECT_TRUE(report_on(kHero, {"Hero.CharMoveComp Hero Hero.CharacterMesh0"}).passes(true));
    EXPECT_THAT(text_of(report_on(kHero, {"Hero.CharacterMesh0 Hero.CharMoveComp Hero"})),
                HasSubstr("Hero.Mesh ticked before Hero.Movement"));
}

TEST(Verify, MatchesThePackagedGamesNumbersByRank) {
    constexpr std::string_view kActors =
        "[{name: Bot_2147482470, tick: true}, {name: Bot_2147482475, tick: {start_enabled: false}},"
        " {name: Bot_2147482480, tick: {depends_on: Bot_2147482470}}]";
    const auto kinds = [&](std::string_view frame) {
        return kinds_in(report_on(kActors, {frame}));
    };
    EXPECT_THAT(kinds("Bot_2147482460 Bot_2147482470"), IsEmpty());
    EXPECT_THAT(kinds("Bot_2147482470 Bot_2147482460"), ElementsAre(Mismatch::BrokenGuarantee));
    EXPECT_THAT(kinds("Bot_2147482460"), ElementsAre(Mismatch::Missing));
    EXPECT_THAT(text_of(report_on(kActors, {"Bot_2147482480"})),
                HasSubstr("Bot_2147482470 did not tick"));
}

TEST(Verify, KeepsTheNumbersOfPlacedActors) {
    EXPECT_THAT(
        kinds_in(report_on("[{name: A, tick: true}, {name: Door_1, tick: true}]", {"A Door_2"})),
        ElementsAre(Mismatch::Missing, Mismatch::Unknown));
}

TEST(Verify, TakesNoOrderFromAddresses) {
    const Scenario scenario = load(R"(
        frames: 1
        actors:
          - name: World
            extra_ticks:
              - {name: 'T[0x7f0000aa]'}
              - {name: 'T[0x7f0000bb]', depends_on: 'self:T[0x7f0000aa]'})");
    const auto kinds = [&](const std::string& first, const std::string& second) {
        return kinds_in(report_on(scenario, capture_text({{{first}, {second}}})));
    };
    EXPECT_THAT(kinds("T[0x7f0000ff]", "T[0x7f000011]"), IsEmpty());
    EXPECT_THAT(kinds("T[0x7f0000bb]", "T[0x7f0000aa]"), ElementsAre(Mismatch::BrokenGuarantee));
}

TEST(Verify, PrefersThePlayedWorldToTheEditorsCopyOfIt) {
    const Scenario scenario =
        load("{frames: 1, actors: [{name: A, tick: true}, {name: B, tick: {depends_on: A}}]}");
    const SyntheticFrame editor = frame_of("B A");
    const SyntheticFrame played{{engine_name("A", "UEDPIE_0_M")}, {engine_name("B", "UEDPIE_0_M")}};
    // In frame 101 the game is paused, and only the editor's world ticks.
    const VerifyReport report = report_on(
        scenario, capture_text({editor}) + capture_text({played}) + capture_text({editor}, 101));
    EXPECT_THAT(kinds_in(report), IsEmpty());
    EXPECT_EQ(report.frames, 1);
}

TEST(Verify, PassesOverOtherWorldsAndFramesCutShort) {
    const std::string last = capture_text({frame_of("A C B")}, 9);
    const std::string log =
        last.substr(70) + capture_text({frame_of("Editor C")}) + capture_text({frame_of("A C B")}) +
        capture_text({frame_of("Editor C")}, 101) + last.substr(0, last.size() - 90);
    const VerifyReport report =
        report_on(load(fmt::format("{{frames: 1, actors: {}}}", kThreeActors)), log);
    EXPECT_THAT(kinds_in(report), IsEmpty());
    EXPECT_EQ(report.frames, 1);
    ASSERT_THAT(report.warnings, SizeIs(2));
    EXPECT_THAT(report.warnings[0].text, HasSubstr("2 frames"));
    EXPECT_THAT(report.warnings[1].text, HasSubstr("2 frames"));
}

TEST(Verify, ReportsCyclesAndEndGroupsAndReadsNestedTicks) {
    const VerifyReport report =
        report_on(load("{frames: 1, actors: [{name: World, extra_ticks: [{name: A}]}]}"),
                  "tick 1 ---- Start Frame\n"
                  "LogTick: Warning: While processing prerequisites for A, could use B because it "
                  "would form a cycle.\n"
                  "LogTick:   tick * [0, 4] 1 2   A\n   prereq B\ntick 1 ---- End Frame");
    EXPECT_THAT(kinds_in(report), ElementsAre(Mismatch::OtherEndGroup, Mismatch::EngineCycle));
    EXPECT_TRUE(report.passes(true));
}

TEST(VerifyProperty, AScenarioAgreesWithItsOwnRunsHoweverLuckAndPhasesFall) {
    std::size_t with_luck = 0;
    std::size_t with_phase = 0;
    for (std::uint64_t seed = 0; seed < kVerifySeeds; ++seed) {
        const Scenario scenario = load(random_scenario(seed, {.cycles = seed % 2 == 0}));
        const std::vector<SyntheticFrame> plain = frames_of_run(scenario);
        if (plain.empty()) {
            continue;
        }
        const VerifyReport same = report_on(scenario, capture_text(plain));
        EXPECT_THAT(text_of(same),
                    AllOf(Not(HasSubstr("FAIL")), Not(HasSubstr("note differences"))))
            << seed;

        const VerifyReport shuffled =
            report_on(scenario, capture_text(frames_of_run(scenario, Luck(seed))));
        EXPECT_TRUE(shuffled.passes(true)) << seed << "\n" << text_of(shuffled);
        with_luck += shuffled.sections().count(Mismatch::Luck);

        Scenario slower = scenario;
        for (const ObjectId id : slower.ticks.ids()) {
            slower.ticks[id].settings.interval.value *= index_of(id) % 2 == 0 ? 1.7F : 0.6F;
        }
        const VerifyReport shifted =
            report_on(scenario, capture_text(frames_of_run(slower, Luck(seed))));
        EXPECT_TRUE(shifted.passes(true)) << seed << " shifted\n" << text_of(shifted);
        with_phase += shifted.sections().count(Mismatch::Phase);
    }
    EXPECT_GT(with_luck, kVerifySeeds / 2);
    EXPECT_GT(with_phase, kVerifySeeds / 4);
}

TEST(VerifyProperty, ItRefusesJustTheOrdersThatTheGuaranteesRefuse) {
    std::size_t refused = 0;
    for (std::uint64_t seed = 0; seed < kVerifySeeds; ++seed) {
        const Scenario scenario =
            load(random_scenario(seed, {.cycles = false, .frames = 1, .events = 0}));
        const SyntheticFrame frame = frames_of_run(scenario).front();
        World world(scenario, {});
        world.step(true);
        Guarantees guarantees(scenario.ticks.size());
        guarantees.read(world.reasons());
        std::vector<TickRecord> order;
        for (const Turn& turn : world.reasons().turns) {
            if (is_tick_function(scenario.ticks[turn.tick].kind)) {
                order.push_back({.tick = turn.tick});
            }
        }
        Luck luck(seed);
        for (int round = 0; round < 4 && order.size() > 2; ++round) {
            const std::size_t first = luck.pick(order.size() - 2);
            const std::size_t second = first + 1 + luck.pick(2);
            std::vector<TickRecord> other = order;
            SyntheticFrame logged = frame;
            std::swap(other[first], other[second]);
            std::swap(logged[first], logged[second]);
            const VerifyReport report = report_on(scenario, capture_text({logged}));
            EXPECT_EQ(report.passes(true), guarantees.allows(other)) << seed << "\n"
                                                                     << text_of(report);
            refused += report.sections().count(Mismatch::BrokenGuarantee);
        }
    }
    EXPECT_GT(refused, kVerifySeeds);
}

}  // namespace
}  // namespace ticksim::test
