#include <fmt/ranges.h>
#include <array>
#include <nlohmann/json.hpp>
#include <regex>
#include <set>
#include <sstream>

#include "sim/base/text.hpp"
#include "sim/load/load.hpp"
#include "sim/trace/writer.hpp"
#include "tests/support/random_spawning.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// What a run says, but for line numbers. A trace's `prerequisites` are left out, since those do
// not tell the actors of a spawned class apart.
struct Transcript {
    std::string trace;
    std::vector<std::string> failures;
    std::vector<std::string> findings;
    std::size_t ids = 0;

    explicit Transcript(const std::string& yaml, Luck luck = {}, bool keeps_all = false) {
        const Scenario scenario = load(yaml);
        Run run(scenario, luck);
        if (keeps_all) {
            run.world().keep_all();
        }
        StringSink sink;
        const std::unique_ptr<Observer> writer = make_trace_observer(run.scenario(), sink);
        const RunReport report = judge(run.watch(*writer), {});
        trace = sink.text.substr(0, sink.text.find("\"prerequisites\""));
        for (const Diagnostic& failure : report.failed_expectations) {
            failures.push_back(failure.message);
        }
        for (const Finding& finding : report.findings) {
            findings.push_back(
                fmt::format("{} {}", finding.message, fmt::join(finding.notes, "; ")));
        }
        ids = run.scenario().ticks.size();
    }
};

RandomSpawning with_a_record(std::uint64_t seed) {
    RandomSpawning level(seed);
    level.settings +=
        std::array{"", "record: {detail: folded}\n",
                   "record: {detail: folded, ticks: [Gun, Shot_1*, Pawn_3, '*.Glow']}\n"}
            .at(seed % 3);
    return level;
}

// Not under a shuffle: a destroyed plain actor stays a prerequisite, and takes a draw of luck.
TEST(SpawnFromClass, RunsAsItsExpansionIntoPlainActorsDoes) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        const RandomSpawning level = with_a_record(seed);
        SCOPED_TRACE(level.text());
        const Transcript spawned(level.text());
        const Transcript plain(level.with_plain_actors());
        ASSERT_EQ(spawned.trace, plain.trace);
        ASSERT_EQ(spawned.failures.size(), plain.failures.size());
    }
}

TEST(SpawnFromClass, NothingDependsOnWhetherIdsAreReused) {
    int with_reuse = 0;
    for (std::uint64_t seed = 24; seed < 56; ++seed) {
        const std::string yaml = with_a_record(seed).text();
        SCOPED_TRACE(yaml);
        const Luck luck = seed % 4 == 3 ? Luck(seed) : Luck();
        const Transcript reused(yaml, luck);
        const Transcript kept(yaml, luck, true);
        ASSERT_EQ(reused.trace, kept.trace);
        EXPECT_EQ(reused.failures, kept.failures);
        EXPECT_EQ(reused.findings, kept.findings);
        with_reuse += reused.ids < kept.ids ? 1 : 0;
    }
    EXPECT_GT(with_reuse, 16);
}

TEST(SpawnFromClass, CommentsKeyOrderAndIncludedClassesChangeOnlyPlaces) {
    const Sandbox sandbox;
    const auto output_of = [&](const std::string& yaml) {
        sandbox.write("s.yaml", yaml);
        const Result result = sandbox.run(R"(
            ticksim run s.yaml -o trace.json 2>&1; echo "exit $?"; cksum trace.json
            ticksim check --scenarios . s.yaml 2>&1; echo "exit $?"
            ticksim lint s.yaml 2>&1; echo "exit $?")");
        // Findings come in file order, and quote their lines.
        static const std::regex place(
            R"((\./)?(s|lib)\.yaml(:\d+)*|line \d+( of lib\.yaml)?|^ *\d* \|.*)");
        std::multiset<std::string> lines;
        std::istringstream stream(result.out);
        for (std::string line; std::getline(stream, line);) {
            lines.insert(std::regex_replace(line, place, ""));
        }
        lines.erase("");
        return lines;
    };
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const RandomSpawning level(seed);
        SCOPED_TRACE(level.text());
        const std::multiset<std::string> wanted = output_of(level.text());
        EXPECT_THAT(wanted, Not(Contains("exit 2")));
        const std::string comment = "# no latency here: Shot_900:BeginPlay, 35*60 frames\n";
        EXPECT_EQ(output_of(fmt::format("{0}{1}{0}", comment, level.text())), wanted);
        EXPECT_EQ(
            output_of(level.expect + level.events + level.actors + level.classes + level.settings),
            wanted);
        sandbox.write("lib.yaml", level.classes);
        EXPECT_EQ(output_of("include: lib.yaml\n" + level.settings + level.actors + level.events +
                            level.expect),
                  wanted);
    }
}

TEST(SpawnFromClass, AClaimAboutASettingMeansTheLivingAndFailsIfNoneIs) {
    const auto failures = [](std::string_view claim) {
        return simulate(fmt::format(R"(
            frames: 5
            classes: {{Shot: {{tick: {{interval: 0.5}}}}}}
            events:
              - {{frame: 1, do: spawn, class: Shot, count: 30}}
              - {{frame: 2, do: destroy, target: Shot_*}}
              - {{frame: 4, do: spawn, class: Shot, count: 30}}
            expect: {})",
                                    claim))
            .failures;
    };
    EXPECT_THAT(failures("{tick: Shot_*, enabled: true, interval: 0.5}"), IsEmpty());
    EXPECT_THAT(failures("{tick: Shot_*, enabled: false}"),
                ElementsAre(HasSubstr("Shot_30 to be disabled")));
    EXPECT_THAT(failures("{tick: Shot_*, enabled: false, frame: 3}"),
                ElementsAre(HasSubstr("none is alive")));
    EXPECT_THAT(failures("{tick: Shot_*, interval: 0.5, frame: 3}"),
                ElementsAre(HasSubstr("none is alive")));
    EXPECT_THAT(failures("{tick: Shot_70, enabled: true}"), SizeIs(1));
}

TEST(SpawnFromClass, AReferenceThatNeverMatchesIsAFinding) {
    const auto lint = [](std::string_view second_target) {
        const Sandbox sandbox;
        sandbox.write("s.yaml", fmt::format(R"(
            frames: 2
            classes: {{Shot: {{tick: true}}}}
            events:
              - {{frame: 1, do: spawn, class: Shot, count: 3}}
              - {{frame: 2, do: destroy, target: [Shot_0, {}]}})",
                                            second_target));
        const Result result = sandbox.run("ticksim lint s.yaml");
        return result.out + result.err;
    };
    EXPECT_THAT(lint("Shot_7"), HasSubstr("[never-matched]"));
    EXPECT_THAT(lint("Shot_7*"), HasSubstr("[never-matched]"));
    EXPECT_THAT(lint("Shot_2*"), Not(HasSubstr("[never-matched]")));
}

TEST(SpawnFromClass, TheLimitOnTickFunctionsCountsTheLiving) {
    // 2,100 actors of 1,000 parts each, of which 10 are alive at a time.
    std::vector<std::string> delays(999);
    for (std::size_t part = 0; part < delays.size(); ++part) {
        delays[part] = fmt::format("{{name: D{}, duration: 1}}", part);
    }
    const Scenario scenario = load(fmt::format(R"(
        # 35*60 frames
        frames: 210
        classes: {{Shot: {{delays: [{}]}}}}
        events:
          - {{frame: 1, every: 1, do: destroy, target: Shot_*}}
          - {{frame: 1, every: 1, do: spawn, class: Shot, count: 10}})",
                                               fmt::join(delays, ", ")));
    ticksim::Run run(scenario);
    EXPECT_LE(run.finish().scenario().actors.size(), 21U);
}

TEST(SpawnFromClass, AnIncludedClassHasABeginPlayAndNamesASpawnedActor) {
    const Sandbox sandbox;
    sandbox.write("lib.yaml", R"(
        classes:
          Shot: {tick: true}
          Bomb:
            timers: [{name: Fuse, rate: 0.02, start: false}]
            events:
              - {by: "self:BeginPlay", do: start_timer, target: "self:Fuse"}
              - {frame: 2, do: destroy, target: Shot_20})");
    sandbox.write("s.yaml", R"(
        include: lib.yaml
        frames: 4
        actors: [{name: B, class: Bomb}]
        events: [{frame: 1, do: spawn, class: Shot, count: 30}]
        expect: [{tick: "B:Fuse", count: 1}, {actors: Shot_*, alive: 29}])");
    const Result result = sandbox.run("ticksim run s.yaml");
    EXPECT_EQ(result.exit, 0) << result.err;
}

TEST(SpawnFromClass, APatternReachesAnyNumber) {
    const auto run = simulate(R"(
        frames: 2
        classes: {Shot: {tick: true}}
        events:
          - {frame: 1, do: spawn, class: Shot, count: 2000}
          - {frame: 2, do: destroy, target: "*_1500"})");
    EXPECT_THAT(run.events(2), ElementsAre("destroy Shot_1500"));
}

TEST(SpawnFromClass, AnotherOrderMaySpawnMore) {
    const std::string yaml = R"(
        frames: 1
        classes: {Shot: {tick: true}}
        actors: [{name: Guard, tick: true}, {name: Gun, tick: true}]
        events: [{by: Guard, do: destroy, target: Gun}, {by: Gun, do: spawn, class: Shot, count: 20}])";
    std::set<std::size_t> tick_counts;
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        tick_counts.insert(simulate(yaml, Luck(seed)).order(1).size());
    }
    EXPECT_THAT(tick_counts, ElementsAre(1, 22));
}

TEST(SpawnFromClass, StaggerFramesCountsFromTheSpawn) {
    const auto run = simulate(R"(
        frames: 16
        classes: {Zombie: {tick: {interval: 1, stagger_frames: 12}}}
        events: {frame: 5, do: spawn, class: Zombie, count: 24})");
    for (FrameNumber number = 0; number < 24; ++number) {
        EXPECT_THAT(run.frames_of(fmt::format("Zombie_{}", number)), ElementsAre(5 + number % 12));
    }
}

TEST(SpawnFromClass, ATraceSpellsOutWhatANumberSignMeans) {
    const std::string yaml = R"(
        frames: 2
        classes:
          Shield: {tick: {depends_on: AI_1}}
          Pawn:
            tick: {depends_on: "AI_#"}
            events: {frame: 2, do: destroy, target: "Shield_#"}
        actors: {name: AI, count: 3, tick: true}
        events:
          - {frame: 1, do: spawn, class: Pawn, count: 2}
          - {frame: 1, do: spawn, class: Shield, count: 2}
          - {frame: 1, do: destroy, target: Shield_1})";
    EXPECT_THAT(simulate(yaml).events(2),
                ElementsAre("destroy Shield_0", "destroy Shield_1 (ignored: not alive)"));
    EXPECT_EQ(nlohmann::json::parse(trace_of(yaml))["prerequisites"],
              nlohmann::json::parse(R"({"Pawn_*": ["AI_#"], "Shield_*": ["AI_1"]})"));
}

TEST(SpawnFromClass, HighPriorityDoesNotSpreadThroughADestroyedPrerequisite) {
    const auto run = simulate(R"(
        frames: 2
        actors:
          - {name: First, tick: true}
          - {name: Root, tick: true}
          - {name: Link, tick: {depends_on: Root}}
          - {name: Leaf, tick: {depends_on: Link}}
        events:
          - {frame: 2, do: destroy, target: Link}
          - {frame: 2, do: set_high_priority, target: Leaf, value: true})");
    EXPECT_THAT(run.order(2), ElementsAre("Leaf", "First", "Root"));
}

TEST(SpawnFromClass, TheTableFollowsTheLivingAndNamesRunOn) {
    const std::string yaml = R"(
        frames: 500
        classes: {Shot: {tick: true, life_span: 0.02}}
        events: {frame: 1, every: 1, do: spawn, class: Shot, count: 4}
        expect: [{tick: Shot_1999, frames: [500]}, {actors: Shot_*, alive: 8}])";
    const Scenario scenario = load(yaml);
    ticksim::Run run(scenario);
    EXPECT_THAT(judge(run).failed_expectations, IsEmpty());
    EXPECT_LT(run.scenario().ticks.size(), 50U);
}

TEST(SpawnFromClass, EventsOfOneStemShareItsNumbers) {
    const auto run = simulate(R"(
        frames: 1
        classes: {Grunt: {tick: true}}
        events:
          - {frame: 1, do: spawn, class: Grunt, count: 2}
          - {frame: 1, do: spawn, class: Grunt, name: Elite}
          - {frame: 1, do: Spawn Actor from Class, class: grunt})");
    EXPECT_THAT(run.order(1), ElementsAre("Grunt_0", "Grunt_1", "Elite_0", "Grunt_2"));
}

TEST(SpawnFromClass, RefusesWhatCouldNotWork) {
    const auto errors = [](std::string_view rest, std::string_view more = "") {
        return errors_of(
            fmt::format("frames: 1\nclasses: {{Shot: {{tick: true}}}}\n{}\nevents: {{frame: 1, do: "
                        "spawn, class: Shot{}}}",
                        rest, more));
    };
    EXPECT_THAT(errors("actors: {name: shot_5000}"),
                ElementsAre(HasSubstr("clashes with shot_5000 (line 3)")));
    EXPECT_THAT(errors("actors: [{name: Shot}, {name: Shot_07}]"), IsEmpty());
    EXPECT_THAT(errors("actors: {name: A, tick: {depends_on: S*}}"),
                ElementsAre(HasSubstr("add_dependency")));
    EXPECT_THAT(errors("actors: {name: A, controller: Shot_0}"), ElementsAre(HasSubstr("possess")));
    EXPECT_THAT(errors("actors: {name: A}", ", target: A"), ElementsAre(HasSubstr("'class'")));
    EXPECT_THAT(
        [] {
            simulate("{frames: 1, events: {frame: 1, do: spawn, class: Actor, count: 1000001}}");
        },
        testing::ThrowsMessage<ScenarioError>(HasSubstr("spawns from classes in a frame")));
}

}  // namespace
}  // namespace ticksim::test
