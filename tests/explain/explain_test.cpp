#include "sim/base/text.hpp"
#include "tests/engine/instances/forest.hpp"
#include "tests/support/sandbox.hpp"

namespace ticksim::test {
namespace {

// What `ticksim explain` prints. Lines count from the one that opens the scenario's raw string.
std::string ask(std::string_view yaml, std::string_view question) {
    const Sandbox box;
    box.write("s.yaml", yaml);
    const Result result = box.run(fmt::format("ticksim explain s.yaml {}", question));
    EXPECT_EQ(result.exit, 0) << result.err;
    return result.out;
}

std::vector<std::string> ask_for_lines(std::string_view yaml, std::string_view question) {
    const std::string answer = ask(yaml, question);
    const std::vector<std::string_view> lines = split(answer, '\n');
    return {lines.begin(), lines.end()};
}

template <class... Parts>
auto says(Parts... parts) {
    return AllOf(HasSubstr(parts)...);
}

TEST(ExplainOne, TellsAnIntervalsDtAndCooldown) {
    constexpr std::string_view kYaml = R"(        frames: 4
        delta: 0.25
        actors: [{name: A, time_dilation: 2, tick: {interval: 0.6}}])";
    EXPECT_THAT(ask(kYaml, "A --frame 2"),
                says("it is cooling", "0.35 s of its cooldown", "next ticks in frame 4"));
    EXPECT_THAT(ask(kYaml, "A --frame 4"),
                says("dt: 1.5 s", "since it last ticked, in frame 1", "dilation of 2"));
    EXPECT_THAT(ask(kYaml, "A"),
                says("runs in PrePhysics on frames 1, 4", "does not tick on frames 2-3"));
}

TEST(ExplainOne, GivesWhatHeldAtTheTimeAndNotAtTheFramesEnd) {
    constexpr std::string_view kYaml = R"(        frames: 3
        actors:
          - {name: Slow, tick: {interval: 1, end_group: PostPhysics}}
          - {name: A, tick: true}
          - {name: B, tick: true}
          - {name: Z, tick: {group: PostUpdateWork}}
        events:
          - {frame: 1, by: Z, do: set_high_priority, target: B, value: true}
          - {frame: 2, by: Z, do: disable_tick, target: Slow})";
    EXPECT_THAT(ask(kYaml, "B --frame 1"), AllOf(says("number 2", "priority was set afterwards"),
                                                 Not(HasSubstr("has high priority"))));
    EXPECT_THAT(ask(kYaml, "B --frame 2"),
                says("number 1", "has high priority (set by the set_high_priority on line 8"));
    EXPECT_THAT(
        ask(kYaml, "A --frame 1"),
        HasSubstr("before Slow, which was planned first, because Slow has a later end group"));
    EXPECT_THAT(ask(kYaml, "Slow --frame 2"),
                AllOf(HasSubstr("it is cooling"), Not(HasSubstr("disabled"))));
    EXPECT_THAT(ask(kYaml, "Slow --frame 3"), HasSubstr("disabled"));
}

TEST(ExplainOne, SaysWhatHoldsATimerOrADelayBack) {
    constexpr std::string_view kYaml = R"(        frames: 4
        delta: 0.25
        time_dilation: 0.5
        actors:
          - {name: A, tick: true, time_dilation: 3, timers: [{name: T, rate: 1}, {name: Free, rate: 1}], delays: {name: D, duration: 1}}
        events:
          - {by: A, do: start_timer, target: "A:T"}
          - {by: A, do: start_delay, target: "A:D"}
          - {frame: 4, do: pause_timer, target: "A:Free"})";
    EXPECT_THAT(ask(kYaml, "A:T --frame 3"), says("1.0 s are left", "restarted 3 times", "line 7"));
    EXPECT_THAT(ask(kYaml, "A:Free --frame 3"),
                says("0.75 s are left", "global time dilation of 0.5 (line 3)",
                     "dilation of 3.0 has no effect"));
    EXPECT_THAT(ask(kYaml, "A:Free --frame 4"), says("it is paused", "line 9", "0.75 s left"));
    EXPECT_THAT(ask(kYaml, "A:D --frame 3"),
                says("still waiting", "0.625 s are left", "ignored 2 further starts"));
}

TEST(ExplainTwo, TellsAGuaranteeFromLuck) {
    constexpr std::string_view kYaml = R"(        frames: 1
        actors:
          - {name: A, tick: true}
          - {name: B, tick: {depends_on: A}}
          - {name: C, tick: {depends_on: B}}
          - {name: Loose, tick: true}
          - {name: Last, tick: {group: PostPhysics}}
          - {name: Shot, tick: true, placed: false}
        events: [{by: A, do: spawn, target: Shot}])";
    EXPECT_THAT(ask(kYaml, "C A"), says("A runs before C in frame 1, and that is guaranteed",
                                        "B depends on A (line 4)", "C depends on B (line 5)"));
    EXPECT_THAT(ask(kYaml, "A Last"),
                says("guaranteed", "ends by PrePhysics", "starts in PostPhysics"));
    EXPECT_THAT(ask(kYaml, "A Shot"), says("guaranteed", "joined by the spawn on line 9"));
    EXPECT_THAT(ask(kYaml, "A Loose"),
                says("only by luck", "this order, give Loose 'depends_on: A'"));
}

TEST(ExplainTwo, PrintsACycleWhole) {
    std::string yaml = "frames: 1\nactors:\n";
    for (int i = 0; i < 70; ++i) {
        yaml += fmt::format("- {{name: N{}, tick: {{depends_on: N{}}}}}\n", i, (i + 1) % 70);
    }
    const std::string pair = ask(yaml, "N0 N1");
    const std::string one = ask(yaml, "N5");
    EXPECT_THAT(pair, says("only by luck", "cycle"));
    for (int i = 0; i < 70; ++i) {
        const std::string link =
            fmt::format("N{} depends on N{} (line {})", i, (i + 1) % 70, i + 3);
        EXPECT_THAT(pair, HasSubstr(link));
        EXPECT_THAT(one, HasSubstr(link));
    }
}

constexpr std::string_view kForest = R"(frames: 1
actors: [{name: F, tick: true, components: [{name: T, instances: {count: 6, removal: naive}}]}]
events: [{frame: 1, do: destroy_instances, target: F.T, indices: [1, 3]}])";

TEST(ExplainMesh, ShowsEachStepAndTheStaleIndex) {
    EXPECT_THAT(ask(kForest, "F.T"),
                says("step 1", "[0, 1, 2, 3, 4, 5] -> [0, 2, 3, 4, 5]", "index 3 is stale",
                     "id 4, a bystander: [0, 2, 3, 4, 5] -> [0, 2, 3, 5]"));
    EXPECT_THAT(ask(kForest, "F.T --id 3"),
                AllOf(says("moves from index 3 to index 2", "missed"), Not(HasSubstr("step 1"))));
}

TEST(ExplainMesh, ShowsABodyThatStaysBehind) {
    constexpr std::string_view kYaml = R"(
        frames: 1
        actors: [{name: F, components: [{name: T, instances: {count: 40, removal: swap, sync_transform: false}}]}]
        events: [{frame: 1, do: destroy_instances, target: F.T, indices: [20]}])";
    EXPECT_THAT(
        ask(kYaml, "F.T"),
        HasSubstr("-> [..16.., 16, 17, 18, 19, 39 with body 20, 21, 22, 23, 24, ..13.., 38]"));
}

std::vector<std::string> mesh_story(std::string_view yaml, std::string_view options = "") {
    return ask_for_lines(yaml, fmt::format("F.T {}", options));
}

TEST(ExplainMesh, TellsOfRegrowthRestoringAndClearing) {
    const std::string yaml = forest_yaml(
        "count: 3, regrow_after: 0.3",
        {"1 destroy_instances, ids: [0, 1]", "2 restore_instances, ids: [1]", "5 clear_instances"},
        "frames: 6\nfps: 10");
    EXPECT_THAT(
        mesh_story(yaml),
        AllOf(Contains(testing::EndsWith("brings back id 1 as id 3 at index 1")),
              Contains(AllOf(StartsWith("Frame 4"), HasSubstr("id 0 regrows as id 4 at index 2"))),
              Contains(AllOf(HasSubstr("clear_instances on line 6"), HasSubstr("empties")))));
    EXPECT_THAT(mesh_story(yaml, "--id 4"),
                AllOf(Contains(HasSubstr("regrows as id 4")), Not(Contains(HasSubstr("as id 3")))));
}

TEST(ExplainMesh, ShowsTheTableGoingOutOfStepAndAnIndexOutOfRange) {
    EXPECT_THAT(mesh_story(forest_yaml(
                    "count: 3, removal: naive, game_table: fixed",
                    {"1 destroy_instances, handles: [1]", "2 destroy_instances, handles: [2]"})),
                AllOf(Contains(HasSubstr("[0, 1, 2] -> [0, 2 with table entry 1]")),
                      Contains(AllOf(StartsWith("Index 2 is out of range"), HasSubstr("fatal")))));
}

TEST(ExplainMesh, NamesTheTickBehindEachRequestAndTheEndOfTheActor) {
    const auto lines = mesh_story(R"(
        frames: 3
        actors:
          - {name: F, components: {name: T, instances: {count: 4}}}
          - {name: Axe, count: 2, tick: true}
        events:
          - {frame: 1, by: Axe_*, do: destroy_instances, target: F.T, indices: [0], immediate: true}
          - {frame: 2, do: destroy_instances, target: F.T, indices: [0], delay_frames: 1}
          - {frame: 2, by: Axe_1, do: destroy, target: F})");
    EXPECT_THAT(lines, AllOf(Contains(AllOf(HasSubstr("Axe_0"), testing::EndsWith("for ids [0]"))),
                             Contains(AllOf(HasSubstr("Axe_1"), testing::EndsWith("for ids [3]"))),
                             Contains(AllOf(HasSubstr("destroyed by the destroy on line 9"),
                                            HasSubstr("the requests that wait are dropped")))));
}

TEST(ExplainValue, GivesTheFramesLostAtEachLinkAndWhy) {
    const auto lines = ask_for_lines(R"(
        frames: 5
        actors:
          - {name: B, tick: {reads: a, writes: b}}
          - {name: C, tick: {reads: [b, typo], writes: c}}
          - {name: D, tick: {group: PostPhysics, reads: c, writes: d}}
          - {name: A, tick: {group: PostPhysics, writes: a}})",
                                     "--value d");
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
    EXPECT_THAT(ask_for_lines(scenario, "--value view"),
                Contains(HasSubstr("it is up to 12 frames behind 'loc'")));
    EXPECT_THAT(
        ask_for_lines(scenario, "--value loc"),
        Contains(AllOf(HasSubstr("up to 12 frames lost"), HasSubstr("interval is 0.21 s"))));
    EXPECT_THAT(ask_for_lines(scenario, "--value view --frame 4"),
                Contains(HasSubstr("it is 3 frames behind 'loc'")));
}

TEST(ExplainValue, GivesTheAgesThatALatencyJudges) {
    const std::string scenario = R"(
        frames: 20
        pauses: {from: 11, to: 15}
        actors:
          - {name: A, tick: {writes: a}}
          - {name: B, tick: {group: DuringPhysics, reads: a, writes: b}}
          - {name: C, tick: {group: PostPhysics, reads: b, writes: c}}
        events: )";
    // Frames 6-10 and 16-20 go by without a write.
    const std::string frozen = scenario + "{frame: 6, do: disable_tick, target: C}";
    EXPECT_THAT(ask_for_lines(frozen, "--value c"),
                Contains(HasSubstr("up to 10 frames behind 'a'")));
    EXPECT_THAT(ask_for_lines(frozen, "--value c --frame 16"),
                Contains(HasSubstr("is 6 frames behind 'a'")));
    EXPECT_THAT(
        ask_for_lines(
            scenario +
                "[{frame: 1, do: disable_tick, target: B}, {frame: 8, do: enable_tick, target: B}]",
            "--value c"),
        Contains(HasSubstr("is 7 frames behind 'a'")));
}

}  // namespace
}  // namespace ticksim::test
