#include "sim/base/text.hpp"
#include "sim/model/limits.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    while (times-- > 0) {
        result += text;
    }
    return result;
}

TEST(Limits, EachIsNamedWithItsLine) {
    const std::vector<std::pair<std::string, Limit>> cases{
        {"actors: {name: A, count: 9000000000000000000}", limits::kTickFunctions},
        {"actors: {name: A, count: 1500000, components: {name: C}}", limits::kTickFunctions},
        {"actors: {name: A, count: 5000, tick: {depends_on: A_*}}", limits::kEdges},
        {"events: {frame: 1, do: add_dependency, target: A_*, depends_on: A_*}\nactors: {name: A, "
         "count: 5000}",
         limits::kEdges},
        {"actors: {name: A, components: {name: C, instances: {grid: {size: [4000000, 4000000, "
         "4000000]}}}}",
         limits::kInstances},
        {"actors: {name: A, count: 11, components: {name: C, instances: {count: 1000000}}}",
         limits::kInstances},
        {"x-deep: " + repeated("[", 100) + repeated("]", 100), limits::kNesting},
        {"actors: {name: " + repeated("a", 1001) + "}", limits::kNameBytes},
    };
    for (const auto& [yaml, limit] : cases) {
        EXPECT_THAT(errors_of("frames: 1\n" + yaml),
                    ElementsAre(AllOf(StartsWith("2:"), HasSubstr(over_limit_message(limit)))))
            << yaml;
    }
    EXPECT_THAT(errors_of("frames: 10000001"), ElementsAre(HasSubstr("10,000,000 frames")));
    EXPECT_THAT(errors_of(std::string(limits::kFileBytes.most + 1, ' ')),
                ElementsAre(HasSubstr(limits::kFileBytes.name)));
}

TEST(Limits, AnAliasBombIsRefusedUnexpanded) {
    std::string yaml = "frames: 1\nx-0: &a0 [1]\n";
    for (int level = 1; level <= 30; ++level) {
        yaml += fmt::format("x-{}: &a{} [{}]\n", level, level,
                            repeated(fmt::format("*a{}, ", level - 1), 9));
    }
    EXPECT_THAT(errors_of(yaml), ElementsAre(HasSubstr(limits::kValues.name)));
}

TEST(Limits, ThoseOfAFrameEndTheRun) {
    const auto passes = [](const Limit& limit) {
        return testing::ThrowsMessage<ScenarioError>(HasSubstr(limit.name));
    };
    EXPECT_THAT(
        [] {
            simulate("{frames: 2, actors: {name: A, timers: {name: T, rate: 1e-30, loop: true}}}");
        },
        passes(limits::kTimerCalls));
    EXPECT_THAT(
        [] {
            simulate(
                "{frames: 1, actors: {name: A, components: {name: M, instances: {count: 1}}},"
                " events: {frame: 1, do: add_instances, target: A.M, count: 10000000}}");
        },
        passes(limits::kInstances));
}

TEST(Limits, ACycleFarDeeperThanTheStackIsPlannedAndJudged) {
    // Built as data, since its text would take longer to parse than all the other tests take.
    constexpr std::size_t kLength = 200'000;
    Scenario scenario = load(fmt::format(
        "{{frames: 1, actors: {{name: A, count: {}, tick: true}}, expect: {{order: [A_2, A_1]}}, "
        "events: {{frame: 1, do: set_high_priority, target: A_0, value: true}}}}",
        kLength));
    for (const ObjectId id : scenario.ticks.ids()) {
        scenario.ticks[id].prerequisites =
            scenario.edges.add(std::array{Edge{id_at<ObjectId>((index_of(id) + 1) % kLength)}});
    }
    Simulation run;
    ticksim::Run played(scenario);
    const RunReport report = judge(played.watch(run));
    EXPECT_EQ(run.frame(1).ticks.front().tick, id_at<ObjectId>(kLength - 1));
    EXPECT_THAT(report.findings.at(0).notes, Contains(HasSubstr("199950 more links")));
    EXPECT_THAT(report.failed_expectations.at(0).message, HasSubstr("only by luck"));
}

}  // namespace
}  // namespace ticksim::test
