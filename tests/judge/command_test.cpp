#include <nlohmann/json.hpp>

#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

constexpr std::string_view kLagging = R"(frames: 2
actors:
  - {name: "Cam\"era", tick: {reads: x}}
  - {name: Player, tick: {writes: x}}
)";

TEST(LintCommand, ExitsWithTheWorstOutcome) {
    const Sandbox box;
    EXPECT_EQ(box.run("ticksim lint").exit, 2);
    box.write("scenarios/clean.yaml", "frames: 1");
    EXPECT_EQ(box.run("ticksim lint").out, "no findings in 1 scenario\n");
    EXPECT_EQ(box.run("ticksim lint --format json").out, "[]\n");
    box.write("scenarios/lag.yaml", kLagging);
    const Result found = box.run("ticksim lint scenarios scenarios/lag.yaml");
    EXPECT_EQ(found.exit, 1);
    EXPECT_THAT(found.out,
                AllOf(StartsWith("scenarios/lag.yaml:3:"), HasSubstr("1 finding in 2 scenarios")));
    box.write("scenarios/bad.yaml", "frames: none");
    const Result bad = box.run("ticksim lint");
    EXPECT_EQ(bad.exit, 2);
    EXPECT_THAT(bad.err, HasSubstr("bad.yaml:1:"));
    EXPECT_THAT(bad.out, HasSubstr("[stale-read]"));
}

TEST(LintCommand, PrintsJsonOrAnnotations) {
    const Sandbox box;
    box.write("lag.yaml", kLagging);
    const auto finding =
        nlohmann::json::parse(box.run("ticksim lint lag.yaml --format json").out).at(0);
    EXPECT_EQ(finding.at("code"), "stale-read");
    EXPECT_EQ(finding.at("file"), "lag.yaml");
    EXPECT_EQ(finding.at("line"), 3);
    EXPECT_EQ(finding.at("names").at(0), "Cam\"era");
    EXPECT_EQ(finding.at("frames").at(0).at("to"), 2);
    EXPECT_THAT(box.run("ticksim lint lag.yaml --github").out,
                HasSubstr("::error file=lag.yaml,line=3,"));
    EXPECT_EQ(box.run("ticksim lint lag.yaml --github --format json").exit, 2);
}

TEST(LintCommand, AWarningPassesUnlessItIsStrict) {
    const Sandbox box;
    box.write("[wip]/a.yaml", "frames: 1\nactors: [{name: A, tick: {stagger_frames: 2}}]");
    const Result lenient = box.run("ticksim lint '[wip]'");
    EXPECT_EQ(lenient.exit, 0);
    EXPECT_THAT(lenient.out, AllOf(HasSubstr("warning: 'stagger_frames' has no"),
                                   HasSubstr("1 is only a warning")));
    EXPECT_EQ(lenient.err, "");
    const Result strict = box.run("ticksim lint '[wip]' --strict --format json");
    EXPECT_EQ(strict.exit, 1);
    EXPECT_EQ(nlohmann::json::parse(strict.out).at(0).at("severity"), "error");
}

TEST(LintCommand, WritesJunitAndSarif) {
    const Sandbox box;
    box.write("scenarios/a lag.yaml", kLagging);
    box.write("scenarios/bad.yaml", "frames: none");
    box.write("scenarios/clean.yaml", "frames: 1");
    EXPECT_EQ(box.run("ticksim lint --junit out/lint.xml --sarif out/lint.sarif").exit, 2);
    EXPECT_THAT(read_file(box.path("out/lint.xml")),
                AllOf(HasSubstr(R"(tests="3" failures="1" errors="1")"),
                      HasSubstr(R"(type="stale-read")"), HasSubstr("Cam&quot;era")));
    const auto run = nlohmann::json::parse(read_file(box.path("out/lint.sarif"))).at("runs").at(0);
    EXPECT_EQ(run.at("invocations").at(0).at("executionSuccessful"), false);
    const auto& result = run.at("results").at(0);
    EXPECT_EQ(result.at("level"), "error");
    EXPECT_EQ(run.at("tool")
                  .at("driver")
                  .at("rules")
                  .at(result.at("ruleIndex").get<std::size_t>())
                  .at("id"),
              "stale-read");
    const auto& location = result.at("locations").at(0).at("physicalLocation");
    EXPECT_EQ(location.at("artifactLocation").at("uri"), "scenarios/a%20lag.yaml");
    EXPECT_EQ(location.at("region").at("startLine"), 3);
}

TEST(LintCommand, RunsEveryVariantAndGivesASharedFindingOnce) {
    const Sandbox box;
    box.write("scenarios/classes.yaml", "classes: {Eye: {tick: {reads: x}}}");
    box.write("scenarios/a.yaml", R"(include: classes.yaml
duration: 1s
fps: [30, 60, 240]
actors:
  - {name: Camera, class: Eye}
  - {name: Hero, tick: {writes: x}, timers: [{name: T, rate: 0.01, loop: true}]}
  - {name: Gun, timers: [{name: T, rate: 0.01, loop: true}]}
allow: {code: timer-burst, names: "Gun:T"}
)");
    const Result result = box.run("ticksim lint --format json");
    EXPECT_EQ(result.exit, 1);
    EXPECT_EQ(result.err, "");
    std::map<std::string, nlohmann::json> by_code;
    for (const auto& finding : nlohmann::json::parse(result.out)) {
        EXPECT_TRUE(by_code.emplace(finding.at("code"), finding).second);
    }
    EXPECT_EQ(by_code.at("stale-read").at("variants").dump(), R"(["30fps","60fps","240fps"])");
    EXPECT_EQ(by_code.at("stale-read").at("file"), "scenarios/classes.yaml");
    EXPECT_EQ(by_code.at("timer-burst").at("variants").dump(), R"(["30fps"])");
    EXPECT_THAT(box.run("ticksim lint --variant 60fps").out,
                AllOf(HasSubstr("(from 0 s)"), HasSubstr("1 finding in 1 scenario")));
    EXPECT_THAT(box.run("ticksim lint --format junit").out, HasSubstr(R"(tests="3" failures="3")"));
}

TEST(LintCommand, TakesItsFolderAndItsLevelsFromTheSuite) {
    const Sandbox box;
    box.write("ticksim.yaml", "scenarios: levels\nlint: {stale-read: warning}");
    box.write("levels/lag.yaml", kLagging);
    const Result result = box.run("ticksim lint");
    EXPECT_EQ(result.exit, 0);
    EXPECT_THAT(result.out, HasSubstr("warning: "));
    EXPECT_EQ(box.run("ticksim lint --sarif levels/lag.yaml").exit, 2);
    EXPECT_EQ(read_file(box.path("levels/lag.yaml")), kLagging);
}

TEST(CompareCommand, CountsFaultsAndCosts) {
    const Sandbox box;
    box.write("trees.yaml", R"(
        frames: 1
        actors: [{name: F, components: [{name: T, instances: {count: 6, removal: naive}}]}]
        events: [{frame: 1, do: destroy_instances, target: F.T, indices: [1, 3]}])");
    const Result result = box.run("ticksim compare trees.yaml --format json");
    EXPECT_EQ(result.exit, 0);
    const auto report = nlohmann::json::parse(result.out);
    std::vector<std::string> rows;
    for (const auto& row : report.at("meshes").at(0).at("strategies")) {
        rows.push_back(row.at("removal"));
        for (const char* key :
             {"right", "wrongly_removed", "missed", "entries", "hidden", "moved", "compared"}) {
            rows.back() += " " + row.at(key).dump();
        }
    }
    // A shift from index 1 of 6 moves four, and from index 3 of 5 one. A swap's index 3 stays
    // fresh.
    EXPECT_THAT(rows, ElementsAre("naive false 1 1 4 0 5 0", "search true 0 0 4 0 6 5",
                                  "scale_to_zero true 0 0 6 2 0 0", "swap true 0 0 4 0 2 0",
                                  "swap_descending true 0 0 4 0 2 0",
                                  "remove_instances true 0 0 4 0 5 0", "by_id true 0 0 4 0 2 0"));
    box.write("empty.yaml", "frames: 1");
    EXPECT_EQ(box.run("ticksim compare empty.yaml").exit, 2);
}

}  // namespace
}  // namespace ticksim::test
