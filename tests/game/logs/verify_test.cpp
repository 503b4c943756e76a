#include "sim/game/logs/verify.hpp"

#include "sim/base/text.hpp"
#include "sim/order/guarantees.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"
#include "tests/support/synthetic_log.hpp"

namespace ticksim::test {
namespace {

// The headings of the report, as they are without --strict.
constexpr std::string_view kBrokenGuarantee = "FAIL broken guarantees";
constexpr std::string_view kOtherGroup = "FAIL ticks in another group";
constexpr std::string_view kMissing = "FAIL every-frame ticks that are missing";
constexpr std::string_view kCanNeverTick = "FAIL ticks that can never run in the scenario";
constexpr std::string_view kOtherRate = "FAIL intervals that tick at another rate";
constexpr std::string_view kUnknown = "note ticks that the scenario does not know";
constexpr std::string_view kUnexpected = "note ticks that do not tick in the scenario";
constexpr std::string_view kOtherEndGroup = "note ticks with another end group";
constexpr std::string_view kEngineCycle = "note cycles that the engine reported";
constexpr std::string_view kPhase = "note differences in an interval's phase";
constexpr std::string_view kLuck = "note differences that are only luck";
constexpr std::string_view kNotJudged = "note ticks that were not judged";

Result report_on(std::string_view scenario, std::string_view log, std::string_view options = "") {
    const Sandbox box;
    box.write("a.yaml", scenario);
    box.write("a.log", log);
    return box.run(fmt::format("ticksim verify a.yaml a.log {}", options));
}

Result report_on(std::string_view actors, std::initializer_list<std::string_view> frames,
                 std::string_view options = "") {
    std::vector<SyntheticFrame> logged;
    for (const std::string_view frame : frames) {
        logged.push_back(frame_of(frame));
    }
    return report_on(fmt::format("{{frames: 3, actors: {}}}", actors), capture_text(logged),
                     options);
}

// The report's headings. The exit status must go with them.
std::vector<std::string> kinds_in(const Result& report) {
    std::vector<std::string> kinds;
    for (const std::string_view line : split(report.out, '\n')) {
        if (line.ends_with(':')) {
            kinds.emplace_back(line.substr(0, line.find(" (")));
        }
    }
    const bool fails = !kinds.empty() && kinds.front().starts_with("FAIL");
    EXPECT_EQ(report.exit, fails ? 1 : 0) << report.out << report.err;
    return kinds;
}

constexpr std::string_view kThreeActors =
    "[{name: A, tick: true}, {name: B, tick: {depends_on: A}}, {name: C, tick: true},"
    " {name: Off, tick: {start_enabled: false}}, {name: Never}]";

TEST(Verify, TellsEachKindOfDifference) {
    const auto kinds = [](std::string_view frame) {
        return kinds_in(report_on(kThreeActors, {frame}));
    };
    EXPECT_THAT(kinds("a C B"), IsEmpty());
    EXPECT_THAT(kinds("C A B"), ElementsAre(kLuck));
    EXPECT_THAT(kinds("B A C"), ElementsAre(kBrokenGuarantee));
    EXPECT_THAT(kinds("A B C/4"), ElementsAre(kOtherGroup));
    EXPECT_THAT(kinds("A B"), ElementsAre(kMissing));
    EXPECT_THAT(kinds("A C B X"), ElementsAre(kUnknown));
    EXPECT_THAT(kinds("A C B Off"), ElementsAre(kUnexpected));
    EXPECT_THAT(kinds("A C B Never"), ElementsAre(kCanNeverTick));
}

TEST(Verify, OnlyStrictFailsOnWhatIsUnknownOrDisabled) {
    for (const std::string_view frame : {"A C B X.Y", "A C B Off"}) {
        EXPECT_EQ(report_on(kThreeActors, {frame}).exit, 0) << frame;
        EXPECT_EQ(report_on(kThreeActors, {frame}, "--strict").exit, 1) << frame;
    }
}

TEST(Verify, NoEventLetsATickRunThatNeverCan) {
    constexpr std::string_view kRest =
        "[{name: A, tick: true}, {name: Later, placed: false},"
        " {name: Fx, tick: {on_dedicated_server: false}}], dedicated_server: true,"
        "classes: {Rock: {tick: false}, Bird: {tick: true}}, events: ["
        "{frame: 1, by: A, do: spawn, target: Later}, {frame: 1, by: A, do: spawn, class: Rock},"
        "{frame: 1, by: A, do: spawn, class: Bird}]";
    for (const std::string_view frame : {"A Later", "A Fx", "A Rock_0", "A Rock_7"}) {
        EXPECT_THAT(kinds_in(report_on(kRest, {frame})), Contains(kCanNeverTick)) << frame;
    }
    EXPECT_THAT(kinds_in(report_on(kRest, {"A Bird_7"})), ElementsAre(kNotJudged));
}

// Of 120 frames in which Hero ticks, Radar ticks in so many, evenly spread.
bool is_wrong_rate(std::string_view interval, std::size_t ticks, std::string_view keys = "fps: 60",
                   std::string_view options = "") {
    constexpr std::size_t kFrames = 120;
    std::vector<SyntheticFrame> frames;
    for (std::size_t frame = 0; frame < kFrames; ++frame) {
        frames.push_back(frame_of(frame * ticks % kFrames < ticks ? "Hero Radar" : "Hero"));
    }
    const Result report = report_on(
        fmt::format("# Note: a comment.\n{}\nframes: 200\nactors: [{{name: Hero, tick: true}}, "
                    "{{name: Radar, tick: {{interval: {}}}}}]",
                    keys, interval),
        capture_text(frames), options);
    const bool is_wrong = std::ranges::count(kinds_in(report), kOtherRate) == 1;
    EXPECT_EQ(report.exit, is_wrong ? 1 : 0) << report.out;
    return is_wrong;
}

TEST(Verify, AnIntervalMayTickFromHalfToTwiceAsOftenGiveOrTakeOne) {
    // Two seconds hold 20 intervals of 0.1 s.
    EXPECT_TRUE(is_wrong_rate("0.1", 8));
    EXPECT_FALSE(is_wrong_rate("0.1", 9));
    EXPECT_FALSE(is_wrong_rate("0.1", 40));
    EXPECT_TRUE(is_wrong_rate("0.1", 42));
    EXPECT_TRUE(is_wrong_rate("0.05", 0));

    EXPECT_FALSE(is_wrong_rate("5", 0));
    EXPECT_FALSE(is_wrong_rate("5", 1));
    EXPECT_TRUE(is_wrong_rate("5", 2));
    EXPECT_TRUE(is_wrong_rate("5", 120));
}

TEST(Verify, ChecksRatesOnlyIfTheFrameRateIsGiven) {
    for (const std::string_view keys :
         {"", "engine: '5.5'", "hitches: [{frame: 1, length: 0.1}]",
          "variants: {a: {}, b: {fps: 30}}", "engine: ['5.5', '5.6']"}) {
        EXPECT_FALSE(is_wrong_rate("5", 120, keys)) << keys;
        EXPECT_TRUE(is_wrong_rate("5", 120, keys, "--fps 60")) << keys;
    }
    for (const std::string_view keys :
         {"fps: 60", "fps: [30, 60]", "delta: 0.02", "delta:\n- 0.01\n- 0.02",
          "variants: {a: {fps: 30}, b: {}}"}) {
        EXPECT_TRUE(is_wrong_rate("5", 120, keys)) << keys;
    }
}

TEST(Verify, ARateGoesByTheGameTimeOfTheLoggedFrames) {
    // Nothing ticks twice in a frame.
    EXPECT_FALSE(is_wrong_rate("0.001", 120));
    EXPECT_TRUE(is_wrong_rate("0.001", 50));

    EXPECT_FALSE(is_wrong_rate("0.1", 2, "fps: 60\ntime_dilation: 0.1"));
    EXPECT_TRUE(is_wrong_rate("0.1", 20, "fps: 60\ntime_dilation: 0.1"));
    EXPECT_FALSE(is_wrong_rate("1", 24, "delta: [0.01, 0.39]"));
    EXPECT_TRUE(is_wrong_rate("1", 2, "delta: [0.01, 0.39]"));
    EXPECT_FALSE(is_wrong_rate("0.1", 10, "fps: 60\npauses: [{from: 20, to: 190}]"));

    // An actor's own dilation changes only its dt.
    constexpr std::string_view kDilates =
        "fps: 60\nevents: [{frame: 1, by: Hero, do: set_time_dilation, value: 5";
    EXPECT_TRUE(is_wrong_rate("5", 120, fmt::format("{}, target: Radar}}]", kDilates)));
    EXPECT_FALSE(is_wrong_rate("5", 120, fmt::format("{}}}]", kDilates)));
}

TEST(Verify, CountsTheIntervalsOfOneNameTogether) {
    constexpr std::string_view kRest =
        "[{name: a_b, tick: {interval: 0.25}}, {name: a_b~2, tick: {interval: 0.25}}], fps: 60";
    const auto kinds = [&](std::size_t every) {
        std::vector<SyntheticFrame> frames(120);
        for (std::size_t frame = 3; frame < frames.size(); frame += every) {
            frames[frame] = frame_of("a_b");
        }
        return kinds_in(
            report_on(fmt::format("{{frames: 1, actors: {}}}", kRest), capture_text(frames)));
    };
    EXPECT_THAT(kinds(7), ElementsAre(kPhase));
    EXPECT_THAT(kinds(1), Contains(kOtherRate));
}

TEST(Verify, GoesByTheIntervalTicksThatFellDueInTheLog) {
    constexpr std::string_view kActors =
        "[{name: Slow, tick: {interval: 1, group: PostPhysics}}, {name: B, tick: {depends_on: "
        "Slow}}]";
    EXPECT_THAT(kinds_in(report_on(kActors, {"B", "Slow/4 B/4"})), ElementsAre(kPhase));
    EXPECT_THAT(kinds_in(report_on(kActors, {"B", "B/4 Slow/4"})), Contains(kBrokenGuarantee));
    EXPECT_THAT(kinds_in(report_on(kActors, {"B/4"})), Contains(kOtherGroup));
}

TEST(Verify, FollowsInheritedEndGroups) {
    constexpr std::string_view kActors =
        "[{name: Mesh, tick: {end_group: PostPhysics}}, {name: Gun, tick: {depends_on: Mesh}},"
        " {name: Late, tick: {group: DuringPhysics}}]";
    SyntheticFrame frame = frame_of("Mesh Late/2 Gun");
    const auto kinds = [&](std::string_view engine) {
        return kinds_in(
            report_on(fmt::format("{{frames: 1, engine: '{}', actors: {}}}", engine, kActors),
                      capture_text({frame})));
    };
    frame[0].end_group = TickGroup::PostPhysics;
    EXPECT_THAT(kinds("5.5"), ElementsAre(kBrokenGuarantee));
    frame[2].end_group = TickGroup::PostPhysics;
    EXPECT_THAT(kinds("5.6"), ElementsAre(kLuck));
    EXPECT_THAT(kinds("5.5"), ElementsAre(kOtherEndGroup, kLuck));
}

TEST(Verify, ExpectsNoLineForDelaysOrTheStepsAroundTheGroups) {
    constexpr std::string_view kRest =
        "[{name: A, tick: true, delays: [{name: Wait, duration: 0}]}, {name: B, tick: true}],"
        "tickables: [{name: Net, step: NetReceive}, {name: Last, step: Engine}], events: ["
        "{frame: 1, by: A, do: start_delay, target: 'A:Wait'},"
        "{frame: 1, by: B, do: enable_tick, target: B},"
        "{by: 'A:Wait', do: disable_tick, target: B}]";
    EXPECT_THAT(kinds_in(report_on(kRest, {"A B", "A", "A"})), ElementsAre(kNotJudged));
}

TEST(Verify, FollowsPossessionInPlay) {
    constexpr std::string_view kRest =
        "[{name: Pawn, tick: true}, {name: PC, tick: true}],"
        "events: [{frame: 2, do: possess, target: Pawn, controller: PC}]";
    EXPECT_THAT(kinds_in(report_on(kRest, {"Pawn PC", "PC Pawn"})), IsEmpty());
    EXPECT_THAT(kinds_in(report_on(kRest, {"Pawn PC", "Pawn PC"})), ElementsAre(kBrokenGuarantee));
}

TEST(Verify, FollowsEventsAndPausesAndRunsOn) {
    constexpr std::string_view kRest =
        "[{name: A, tick: true}, {name: B, tick: true, placed: false}], pauses: [{from: 2, to: 2}],"
        "events: [{frame: 3, do: spawn, target: B}]";
    EXPECT_THAT(kinds_in(report_on(kRest, {"A", "A B", "A B", "A B"})), IsEmpty());
    EXPECT_THAT(kinds_in(report_on(kRest, {"A", "A B", "A B", "A"})), ElementsAre(kMissing));
}

TEST(Verify, KnowsActorsThatAreSpawnedFromAClass) {
    constexpr std::string_view kRest =
        "[{name: A, tick: true}], classes: {B: {tick: {depends_on: A}}},"
        "events: [{frame: 1, every: 1, do: spawn, class: B}]";
    const auto kinds = [&](std::string_view second_frame) {
        return kinds_in(report_on(kRest, {"A B_0", second_frame}));
    };
    EXPECT_THAT(kinds("A B_0 B_1"), IsEmpty());
    EXPECT_THAT(kinds("A B_0"), ElementsAre(kMissing));
    EXPECT_THAT(kinds("A B_0 B_1 B_2"), ElementsAre(kUnexpected));
    EXPECT_THAT(kinds("B_1 A B_0"), ElementsAre(kBrokenGuarantee));
}

TEST(Verify, LeavesUnjudgedOnlyWhatAnEventInsideATickChanges) {
    constexpr std::string_view kRest =
        "[{name: On, tick: true}, {name: Off, tick: true}, {name: X, tick: {depends_on: Off}}],"
        "events: [{frame: 2, by: Off, do: disable_tick, target: X},"
        " {frame: 2, by: On, do: enable_tick, target: X}]";
    const auto kinds = [&](std::string_view third_frame) {
        return kinds_in(report_on(kRest, {"On Off X", "On Off X", third_frame}));
    };
    EXPECT_THAT(kinds("On Off X"), ElementsAre(kNotJudged));
    EXPECT_THAT(kinds("On Off"), ElementsAre(kNotJudged));
    EXPECT_THAT(kinds("On X Off"), Contains(kBrokenGuarantee));
    EXPECT_THAT(kinds("On Off X/4"), Contains(kOtherGroup));
    EXPECT_THAT(kinds("Off X"), Contains(kMissing));
    EXPECT_THAT(kinds_in(report_on(kRest, {"On Off"})), ElementsAre(kMissing));
}

TEST(Verify, JudgesAnActorThatATickSpawnedFromItsSecondFrameOn) {
    constexpr std::string_view kRest =
        "[{name: A, tick: true}],"
        "classes: {B: {tick: true, components: [{name: C, tick: {group: PrePhysics, depends_on: "
        "self}}]}},"
        "events: [{by: A, do: spawn, class: B}]";
    const auto kinds = [&](std::string_view second_frame) {
        return kinds_in(report_on(kRest, {"A B_0/2 B_0.C/2", second_frame}));
    };
    EXPECT_THAT(kinds("A B_0 B_0.C B_1/2 B_1.C/2"), ElementsAre(kNotJudged));
    EXPECT_THAT(kinds("A B_0.C B_0"), Contains(kBrokenGuarantee));
    EXPECT_THAT(kinds("A B_0/2 B_0.C/2"), Contains(kOtherGroup));
}

TEST(Verify, ADeclaredPrerequisiteHoldsUnlessAnEventCanRemoveIt) {
    const auto kinds = [](std::string_view action) {
        return kinds_in(
            report_on(fmt::format("[{{name: A, tick: true}}, {{name: B, tick: {{depends_on: A}}}}, "
                                  "{{name: C, tick: true}}],"
                                  "events: [{{by: C, do: {}, target: B, depends_on: C}}]",
                                  action),
                      {"C B A"}));
    };
    EXPECT_THAT(kinds("add_dependency"), ElementsAre(kBrokenGuarantee, kNotJudged));
    EXPECT_THAT(kinds("remove_dependency"), ElementsAre(kLuck, kNotJudged));
}

TEST(Verify, APrerequisiteThatIsDestroyedInMidFrameHasStillMovedItsDependant) {
    constexpr std::string_view kRest =
        "[{name: A, tick: true}, {name: P, tick: {group: PostPhysics}},"
        " {name: D, tick: {depends_on: P}}], events: [{frame: 1, by: A, do: destroy, target: P}]";
    EXPECT_THAT(kinds_in(report_on(kRest, {"A D/4", "A D"})), IsEmpty());
    EXPECT_THAT(kinds_in(report_on(kRest, {"A D/5"})), ElementsAre(kOtherGroup));
}

TEST(Verify, FollowsTheEventsOfBeginPlay) {
    constexpr std::string_view kRest =
        "[{name: A, tick: true}, {name: B, tick: true}],"
        "events: [{by: 'A:BeginPlay', do: add_dependency, target: A, depends_on: B}]";
    EXPECT_THAT(kinds_in(report_on(kRest, {"B A"})), IsEmpty());
    EXPECT_THAT(kinds_in(report_on(kRest, {"A B"})), ElementsAre(kBrokenGuarantee));
}

TEST(Verify, AnIntervalMayHaveFallenDueUnseenInAPause) {
    constexpr std::string_view kRest =
        "[{name: A, tick: {interval: 1, when_paused: true}}, {name: X, tick: true}],"
        "pauses: [{from: 2, to: 2}], events: [{frame: 2, by: A, do: destroy, target: X}]";
    EXPECT_THAT(kinds_in(report_on(kRest, {"A X", ""})), ElementsAre(kNotJudged));
}

TEST(Verify, MatchesNamesAsImportMakesThem) {
    constexpr std::string_view kScenario = R"(
        frames: 1
        physics: true
        actors:
          - {name: Door@A, tick: true}
          - {name: Door@B, tick: {depends_on: Door@A}}
          - {name: a_b, tick: true}
          - {name: a_b~2, tick: true}
          - {name: Doll, count: 2, components: [{name: M, kind: skeletal_mesh, simulate_physics: true}]})";
    SyntheticFrame frame =
        frame_of("a#b a*b Doll_0.M Doll_1.M World:StartPhysics/1 World:EndPhysics/3");
    frame.insert(frame.begin(), {{engine_name("Door", "UEDPIE_1_A")}, {engine_name("Door", "B")}});
    frame.insert(frame.end(), 2,
                 {"FSkeletalMeshComponentEndPhysicsTickFunction", TickGroup::EndPhysics});
    EXPECT_EQ(report_on(kScenario, capture_text({frame}), "--strict").exit, 0);
    frame.pop_back();
    std::swap(frame[0], frame[1]);
    EXPECT_THAT(kinds_in(report_on(kScenario, capture_text({frame}))),
                ElementsAre(kBrokenGuarantee, kMissing));
}

TEST(Verify, KnowsWhatALogCallsACharactersComponents) {
    constexpr std::string_view kHero = "[{name: Hero, class: Character}]";
    EXPECT_EQ(report_on(kHero, {"Hero.CharMoveComp Hero Hero.CharacterMesh0"}, "--strict").exit, 0);
    EXPECT_EQ(
        report_on(
            "[{name: A, components: [{name: Boom, object_name: Arm, tick: {group: PrePhysics}}]}]",
            {"A.Arm"}, "--strict")
            .exit,
        0);
    EXPECT_THAT(report_on(kHero, {"Hero.CharacterMesh0 Hero.CharMoveComp Hero"}).out,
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
    EXPECT_THAT(kinds("Bot_2147482470 Bot_2147482460"), ElementsAre(kBrokenGuarantee));
    EXPECT_THAT(kinds("Bot_2147482460"), ElementsAre(kMissing));
    EXPECT_THAT(report_on(kActors, {"Bot_2147482480"}).out,
                HasSubstr("Bot_2147482470 did not tick"));
}

TEST(Verify, KeepsTheNumbersOfPlacedActors) {
    EXPECT_THAT(
        kinds_in(report_on("[{name: A, tick: true}, {name: Door_1, tick: true}]", {"A Door_2"})),
        ElementsAre(kMissing, kUnknown));
}

TEST(Verify, TakesNoOrderFromAddresses) {
    constexpr std::string_view kScenario = R"(
        frames: 1
        actors:
          - name: World
            extra_ticks:
              - {name: 'T[0x7f0000aa]'}
              - {name: 'T[0x7f0000bb]', depends_on: 'self:T[0x7f0000aa]'})";
    const auto kinds = [&](const std::string& first, const std::string& second) {
        return kinds_in(report_on(kScenario, capture_text({{{first}, {second}}})));
    };
    EXPECT_THAT(kinds("T[0x7f0000ff]", "T[0x7f000011]"), IsEmpty());
    EXPECT_THAT(kinds("T[0x7f0000bb]", "T[0x7f0000aa]"), ElementsAre(kBrokenGuarantee));
}

TEST(Verify, PrefersThePlayedWorldToTheEditorsCopyOfIt) {
    constexpr std::string_view kScenario =
        "{frames: 1, actors: [{name: A, tick: true}, {name: B, tick: {depends_on: A}}]}";
    const SyntheticFrame editor = frame_of("B A");
    const SyntheticFrame played{{engine_name("A", "UEDPIE_0_M")}, {engine_name("B", "UEDPIE_0_M")}};
    // In frame 101 the game is paused, and only the editor's world ticks.
    const Result report = report_on(
        kScenario, capture_text({editor}) + capture_text({played}) + capture_text({editor}, 101));
    EXPECT_THAT(kinds_in(report), IsEmpty());
    EXPECT_THAT(report.out, HasSubstr(" in 1 frame compared"));
}

TEST(Verify, PassesOverOtherWorldsAndFramesCutShort) {
    const std::string last = capture_text({frame_of("A C B")}, 9);
    const std::string log =
        last.substr(70) + capture_text({frame_of("Editor C")}) + capture_text({frame_of("A C B")}) +
        capture_text({frame_of("Editor C")}, 101) + last.substr(0, last.size() - 90);
    const Result report = report_on(fmt::format("{{frames: 1, actors: {}}}", kThreeActors), log);
    EXPECT_THAT(kinds_in(report), IsEmpty());
    EXPECT_THAT(report.out, HasSubstr(" in 1 frame compared"));
    EXPECT_THAT(report.err, AllOf(HasSubstr("2 frames cut short"), HasSubstr("2 frames of other")));
}

TEST(Verify, ReportsCyclesAndEndGroupsAndReadsNestedTicks) {
    const Result report =
        report_on("{frames: 1, actors: [{name: World, extra_ticks: [{name: A}]}]}",
                  "tick 1 ---- Start Frame\n"
                  "LogTick: Warning: While processing prerequisites for A, could use B because it "
                  "would form a cycle.\n"
                  "LogTick:   tick * [0, 4] 1 2   A\n   prereq B\ntick 1 ---- End Frame");
    EXPECT_THAT(kinds_in(report), ElementsAre(kOtherEndGroup, kEngineCycle));
}

// The properties try hundreds of logs, so they do not start the program for each.
using enginelog::Mismatch;
using enginelog::VerifyReport;

constexpr std::uint64_t kVerifySeeds = 80;

VerifyReport report_on(const Scenario& scenario, std::string_view log) {
    StringSource source(log);
    return enginelog::verify_capture(scenario, source);
}

std::string text_of(const VerifyReport& report) { return describe(report, "log", true); }

TEST(VerifyProperty, AScenarioAgreesWithItsOwnRunsHoweverLuckAndPhasesFall) {
    std::size_t with_luck = 0;
    std::size_t with_phase = 0;
    for (std::uint64_t seed = 0; seed < kVerifySeeds; ++seed) {
        const Scenario scenario =
            load(random_scenario(seed, {.cycles = seed % 2 == 0, .calls = seed % 3 == 0}));
        const std::vector<SyntheticFrame> plain = frames_of_run(scenario);
        if (plain.empty()) {
            continue;
        }
        const VerifyReport same = report_on(scenario, capture_text(plain));
        EXPECT_TRUE(same.passes(true)) << seed << "\n" << text_of(same);
        EXPECT_EQ(same.sections().count(Mismatch::Phase) + same.sections().count(Mismatch::Luck), 0)
            << seed << "\n"
            << text_of(same);

        const VerifyReport shuffled =
            report_on(scenario, capture_text(frames_of_run(scenario, Luck(seed))));
        EXPECT_TRUE(shuffled.passes(true)) << seed << "\n" << text_of(shuffled);
        with_luck += shuffled.sections().count(Mismatch::Luck);

        Scenario slower = scenario;
        for (const ObjectId id : slower.ticks.ids()) {
            slower.ticks[id].settings.interval.value *= index_of(id) % 2 == 0 ? 1.5F : 0.7F;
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
        guarantees.read(scenario, world.reasons());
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
