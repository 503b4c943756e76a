// A suite's ticksim.yaml, and the options of `check` that serve review and CI.
#include <nlohmann/json.hpp>

#include "tests/cli/suite_fixture.hpp"

namespace ticksim::test {
namespace {

using SuiteInCi = Suite;

constexpr std::string_view kStaleRead =
    "frames: 2\nactors: [{name: A, tick: {reads: x}}, {name: B, tick: {writes: x}}]\n";

TEST_F(SuiteInCi, SettingsAreFoundFromAnySubfolder) {
    box.write("ticksim.yaml", "scenarios: levels/\ngolden: tests\\expected\n");
    EXPECT_EQ(expect_exit(0,
                          "mkdir tests; mv scenarios levels; mv golden tests/expected; cd "
                          "levels/deep; ticksim check"),
              "2 passed, 0 failed\n");
    box.write("levels/deep/b.yml", kTwoSwapped);
    expect_exit(
        0, "cd levels/deep; eval \"$(ticksim check b.yml | sed -n 's/.*To accept this: //p')\"");
    EXPECT_EQ(box.read("tests/expected/deep/b.json"), trace_of(kTwoSwapped));
}

TEST_F(SuiteInCi, ATicksimYamlWithFramesIsAScenarioAndOneWithoutIsNot) {
    box.write("scenarios/ticksim.yaml", kTwoActors);
    box.write("ticksim.yaml", kTwoActors);
    EXPECT_THAT(expect_exit(1, "ticksim check"), HasSubstr("golden/ticksim.json is missing"));
    box.write("scenarios/ticksim.yaml", "{scenarios: ., golden: ../golden}");
    EXPECT_EQ(expect_exit(0, "cd scenarios; ticksim check"), "2 passed, 0 failed\n");
}

TEST_F(SuiteInCi, BadSettingsAreNamed) {
    box.write("ticksim.yaml", "goldn: x\nlint: {stale-raed: error, cycle: fatal}");
    EXPECT_THAT(expect_exit(2, "ticksim check"),
                AllOf(HasSubstr("ticksim.yaml:1:1"), HasSubstr("did you mean 'stale-read'"),
                      HasSubstr("fatal")));
}

TEST_F(SuiteInCi, CheckFailsOnErrorsAlone) {
    box.write("scenarios/a.yaml", kStaleRead);
    EXPECT_THAT(expect_exit(1, "ticksim check --lint"),
                AllOf(HasSubstr("[stale-read]"), HasSubstr("1 passed, 1 failed")));
    const auto report = nlohmann::json::parse(box.run("ticksim check --lint --format json").out);
    EXPECT_EQ(report["results"][0]["status"], "findings");
    EXPECT_EQ(report["results"][0]["findings"][0]["code"], "stale-read");
    box.write("ticksim.yaml", "lint: {stale-read: warning}");
    EXPECT_THAT(expect_exit(0, "ticksim check --lint"), HasSubstr("[stale-read]"));
    expect_exit(1, "ticksim check --lint --strict");
    box.write("ticksim.yaml", "lint: {stale-read: off}");
    EXPECT_EQ(expect_exit(0, "ticksim check --lint --strict"), "2 passed, 0 failed\n");
}

TEST_F(SuiteInCi, InitWritesSettingsAndKeepsOtherGitAttributes) {
    box.write("new/.gitattributes", "*.uasset filter=lfs");
    expect_exit(0, "ticksim init new && cd new/scenarios && ticksim check --lint");
    EXPECT_EQ(box.read("new/.gitattributes"),
              "*.uasset filter=lfs\ngolden/**/*.json text eol=lf\n");
}

TEST_F(SuiteInCi, ListChangedPrintsWhatAnUpdateWouldWrite) {
    box.write("scenarios/a.yaml", std::string(kTwoActors) + "record: {detail: folded}");
    box.write("scenarios/failing.yaml", std::string(kTwoActors) + "expect: {tick: A, count: 9}");
    box.write("scenarios/new.yaml", kTwoActors);
    EXPECT_EQ(box.run("chmod a-w golden/a.json; ticksim check --list-changed").out,
              "golden/a.json\ngolden/new.json\n");
    EXPECT_THAT(box.files_in("golden"), ElementsAre("a.json", "deep/b.json"));
}

TEST_F(SuiteInCi, RecordNoneHasNoGoldenFile) {
    box.write("scenarios/a.yaml",
              std::string(kTwoActors) + "record: none\nexpect: {tick: A, count: 2}");
    EXPECT_THAT(expect_exit(1, "ticksim check"), HasSubstr("golden/a.json: obsolete"));
    expect_exit(0, "ticksim check --update --prune && ticksim check");
    EXPECT_FALSE(box.has("golden/a.json"));
    box.write("scenarios/a.yaml",
              std::string(kTwoActors) + "record: none\nexpect: {tick: A, count: 3}");
    expect_exit(1, "ticksim check");
}

TEST_F(SuiteInCi, ALargeGoldenFilePointsToASummaryWhichThenReplacesIt) {
    const std::string crowd = "frames: 100\nactors: {name: A, count: 100, tick: true}\n";
    box.write("scenarios/a.yaml", crowd);
    const auto advises_a_summary = HasSubstr("record: summary");
    EXPECT_THAT(expect_exit(0, "ticksim check --update"), advises_a_summary);
    box.write("scenarios/a.yaml", crowd + "record: {detail: summary}");
    expect_exit(2, "ticksim run scenarios/a.yaml | ticksim diff golden/a.json -");
    expect_exit(1, "ticksim check --report pages");
    EXPECT_THAT(expect_exit(0, "ticksim check --update && ticksim check"), Not(advises_a_summary));
}

TEST_F(SuiteInCi, AnnotationsGiveThePathFromTheWorkspaceAndTheLineThatChanged) {
    box.write(
        "scenarios/deep/b.yml",
        "frames: 2\nactors:\n  - {name: A, tick: true}\n  - {name: B, tick: {group: PostPhysics}}");
    EXPECT_THAT(expect_exit(1, "GITHUB_WORKSPACE=$(dirname \"$PWD\") ticksim check --github"),
                HasSubstr("::error file=work/scenarios/deep/b.yml,line=4,"));
}

TEST_F(SuiteInCi, AJunitCaseHasItsFolderItsTimeAndItsCause) {
    expect_exit(1, "rm golden/deep/b.json; ticksim check --junit r.xml");
    EXPECT_THAT(
        box.read("r.xml"),
        AllOf(testing::ContainsRegex(R"(classname="scenarios\.deep" [^>]* time="[0-9]+\.[0-9]+")"),
              HasSubstr("\">its golden file golden/deep/b.json is missing\n")));
}

TEST_F(SuiteInCi, AGoldenFileMayBeUtf16) {
    expect_exit(0,
                "iconv -t UTF-16 golden/deep/b.json > golden/a.json && ticksim check && ticksim "
                "check --ignore-luck");
    for (const std::string unmarked : {"UTF-16LE", "UTF-16BE"}) {
        EXPECT_THAT(box.run("iconv -t " + unmarked +
                            " golden/deep/b.json > golden/a.json && ticksim check 2>&1")
                        .out,
                    HasSubstr("UTF-16 without a byte-order mark"));
    }
}

TEST_F(SuiteInCi, ATableCanBeNarrowed) {
    box.write(
        "t.yaml",
        R"({duration: 2s, fps: 4, actors: [{name: A, tick: true}, {name: B, tick: true}], events: {frame: 3, do: enable_tick, target: A}})");
    EXPECT_EQ(
        box.run("ticksim run t.yaml --format text --only b --window 0.5s-0.75s | tr -s ' '").out,
        "frame time # tick group dt\n3 0.750000 1 B PrePhysics 0.250000\n");
    for (const std::string bad : {"--only C", "--window 2-1s", "--window 9-10"}) {
        expect_exit(2, "ticksim run t.yaml --format text " + bad);
    }
}

TEST_F(SuiteInCi, AFrameMayBeChosenByItsTime) {
    box.write("t.yaml", "{frames: 4, fps: 4, actors: {name: A, tick: true}}");
    // The frames start at 0, 0.25, 0.5 and 0.75 s.
    EXPECT_THAT(box.run("ticksim explain t.yaml A --frame 0.3s").out, HasSubstr("in frame 3"));
    EXPECT_THAT(box.run("ticksim run t.yaml --format dot --frame 250ms").out, HasSubstr("Frame 2"));
    for (const std::string bad : {"0.5", "0.8s", "-1s", "0", "5"}) {
        expect_exit(2, "ticksim explain t.yaml A --frame=" + bad);
    }
}

}  // namespace
}  // namespace ticksim::test
