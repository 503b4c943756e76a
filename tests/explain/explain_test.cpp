#include "sim/explain/explain.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

ObjectId id_named(const Scenario& scenario, std::string_view name) {
    return id_at<ObjectId>(static_cast<std::size_t>(
        std::find(scenario.names.begin(), scenario.names.end(), name) - scenario.names.begin()));
}

std::string joined(const Explanation& lines) {
    std::string text;
    for (const std::string& line : lines) {
        text += line + "\n";
    }
    return text;
}

// Its lines count from the one that opens the raw string.
std::string ask(std::string_view yaml, const std::vector<std::string_view>& names,
                std::optional<FrameNumber> frame = {}) {
    const Scenario scenario = load(yaml);
    std::vector<ObjectId> ticks(names.size());
    std::ranges::transform(names, ticks.begin(),
                           [&](auto name) { return id_named(scenario, name); });
    return joined(explain_ticks(scenario, ticks, frame));
}

template <class... Parts>
auto says(Parts... parts) {
    return AllOf(HasSubstr(parts)...);
}

TEST(ExplainOne, TellsAnIntervalsDtAndCooldown) {
    constexpr std::string_view kYaml = R"(        frames: 4
        delta: 0.25
        actors: [{name: A, time_dilation: 2, tick: {interval: 0.6}}])";
    EXPECT_THAT(ask(kYaml, {"A"}, 2),
                says("it is cooling", "0.35 s of its cooldown", "next ticks in frame 4"));
    EXPECT_THAT(ask(kYaml, {"A"}, 4),
                says("dt: 1.5 s", "since it last ticked, in frame 1", "dilation of 2"));
    EXPECT_THAT(ask(kYaml, {"A"}),
                says("runs in PrePhysics on frames 1, 4", "does not tick on frames 2-3"));
}

TEST(ExplainOne, GivesWhatHeldAtTheTimeAndNotAtTheFramesEnd) {
    constexpr std::string_view kYaml = R"(        frames: 2
        actors:
          - {name: Slow, tick: {interval: 1, end_group: PostPhysics}}
          - {name: A, tick: true}
          - {name: B, tick: true}
          - {name: Z, tick: {group: PostUpdateWork}}
        events:
          - {frame: 1, by: Z, do: set_high_priority, target: B, value: true}
          - {frame: 2, by: Z, do: disable_tick, target: Slow})";
    EXPECT_THAT(ask(kYaml, {"B"}, 1), AllOf(says("number 2", "priority was set afterwards"),
                                            Not(HasSubstr("has high priority"))));
    EXPECT_THAT(ask(kYaml, {"B"}, 2),
                says("number 1", "has high priority (set by the set_high_priority on line 8"));
    EXPECT_THAT(
        ask(kYaml, {"A"}, 1),
        HasSubstr("before Slow, which was planned first, because Slow has a later end group"));
    EXPECT_THAT(ask(kYaml, {"Slow"}, 2),
                AllOf(HasSubstr("it is cooling"), Not(HasSubstr("disabled"))));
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
    EXPECT_THAT(ask(kYaml, {"A:T"}, 3), says("1.0 s are left", "restarted 3 times", "line 7"));
    EXPECT_THAT(ask(kYaml, {"A:Free"}, 3),
                says("0.75 s are left", "global time dilation of 0.5 (line 3)",
                     "dilation of 3.0 has no effect"));
    EXPECT_THAT(ask(kYaml, {"A:Free"}, 4), says("it is paused", "line 9", "0.75 s left"));
    EXPECT_THAT(ask(kYaml, {"A:D"}, 3),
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
    EXPECT_THAT(ask(kYaml, {"C", "A"}), says("A runs before C in frame 1, and that is guaranteed",
                                             "B depends on A (line 4)", "C depends on B (line 5)"));
    EXPECT_THAT(ask(kYaml, {"A", "Last"}),
                says("guaranteed", "ends by PrePhysics", "starts in PostPhysics"));
    EXPECT_THAT(ask(kYaml, {"A", "Shot"}), says("guaranteed", "joined by the spawn on line 9"));
    EXPECT_THAT(ask(kYaml, {"A", "Loose"}),
                says("only by luck", "this order, give Loose 'depends_on: A'"));
}

TEST(ExplainTwo, PrintsACycleWhole) {
    std::string yaml = "frames: 1\nactors:\n";
    for (int i = 0; i < 70; ++i) {
        yaml += fmt::format("- {{name: N{}, tick: {{depends_on: N{}}}}}\n", i, (i + 1) % 70);
    }
    const std::string pair = ask(yaml, {"N0", "N1"});
    const std::string one = ask(yaml, {"N5"});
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
    const Scenario scenario = load(kForest);
    const ObjectId mesh = id_named(scenario, "F.T");
    EXPECT_THAT(joined(explain_mesh(scenario, {mesh})),
                says("[0, 1, 2, 3, 4, 5] -> [0, 2, 3, 4, 5]", "index 3 is stale",
                     "id 4, a bystander: [0, 2, 3, 4, 5] -> [0, 2, 3, 5]"));
    EXPECT_THAT(joined(explain_mesh(scenario, {.mesh = mesh, .instance = InstanceId{3}})),
                AllOf(says("moves from index 3 to index 2", "missed"), Not(HasSubstr("step 1"))));
}

TEST(ExplainMesh, ShowsABodyThatStaysBehind) {
    const Scenario scenario = load(R"(
        frames: 1
        actors: [{name: F, components: [{name: T, instances: {count: 40, removal: swap, sync_transform: false}}]}]
        events: [{frame: 1, do: destroy_instances, target: F.T, indices: [20]}])");
    EXPECT_THAT(
        joined(explain_mesh(scenario, {id_named(scenario, "F.T")})),
        HasSubstr("-> [..16.., 16, 17, 18, 19, 39 with body 20, 21, 22, 23, 24, ..13.., 38]"));
}

TEST(ExplainAnything, AgreesWithTheRun) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        const Simulation run = simulate(random_scenario(seed, {.frames = 6, .events = 25}));
        const Scenario& scenario = run.scenario;
        for (const ObjectId tick : scenario.ticks.ids()) {
            const std::string story = joined(explain_ticks(scenario, {tick}, {}));
            EXPECT_EQ(story.find(" runs in ") == npos, run.frames_of(scenario.names[tick]).empty())
                << story;
            EXPECT_THAT(story, Not(HasSubstr("gives up")));  // The reason of last resort.
        }
        for (const Frame& frame : run.frames) {
            for (const RemovalRecord& removal : frame.removals) {
                EXPECT_THAT(
                    joined(explain_mesh(scenario, {removal.mesh})),
                    HasSubstr(fmt::format("Frame {}: {}", frame.number, describe(removal))));
            }
        }
    }
}

}  // namespace
}  // namespace ticksim::test
