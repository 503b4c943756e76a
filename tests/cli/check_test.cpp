#include <nlohmann/json.hpp>
#include "sim/base/text.hpp"
#include "tests/cli/suite_fixture.hpp"

namespace ticksim::test {
namespace {

using Check = Suite;

TEST_F(Check, ADifferenceComesWithTheCommandThatAcceptsIt) {
    EXPECT_EQ(expect_exit(0, "ticksim check"), "2 passed, 0 failed\n");
    box.write("scenarios/it's new.yaml", kTwoSwapped);
    box.write("golden/it's new.json", trace_of(kTwoActors));
    EXPECT_THAT(expect_exit(1, "mv golden gold; ticksim check --golden gold --actual kept"),
                HasSubstr("B now ticks before A"));
    EXPECT_THAT(box.files_in("kept"), ElementsAre("it's new.json"));
    expect_exit(0, "eval \"$(ticksim check --golden gold | sed -n 's/.*To accept this: //p')\"");
    EXPECT_EQ(box.read("gold/it's new.json"), trace_of(kTwoSwapped));
}

TEST_F(Check, ATickThatFellSilentIsNotTakenForRenamed) {
    const auto only = [](std::string_view a, std::string_view b) {
        return fmt::format("frames: 2\nactors: [{{name: A, tick: {}}}, {{name: B, tick: {}}}]", a,
                           b);
    };
    box.write("golden/a.json", trace_of(only("true", "false")));
    box.write("scenarios/a.yaml", only("false", "true"));
    EXPECT_THAT(expect_exit(1, "ticksim check"), HasSubstr("A: 0 ticks, was 2"));
}

TEST_F(Check, EachKindOfFailureIsNamedAndNoneStopsTheRest) {
    box.write("scenarios/broken.yaml", "frames: none");
    box.write("scenarios/damaged.yaml", kTwoActors);
    box.write("golden/damaged.json", "{\n\"format\"");
    box.write("scenarios/missing.json", R"({"frames": 1})");
    box.write("golden/obsolete.json", trace_of(kTwoActors));
    const auto report = nlohmann::json::parse(box.run("ticksim check --format json").out);
    std::vector<std::string> statuses;
    for (const auto& result : report["results"]) {
        statuses.push_back(result["status"]);
    }
    EXPECT_THAT(statuses,
                ElementsAre("passed", "error", "damaged", "passed", "missing", "obsolete"));
    EXPECT_EQ(expect_exit(2, "ticksim check -j 1"), expect_exit(2, "ticksim check -j 7"));
    expect_exit(1, "ticksim check scenarios/missing.json");
    expect_exit(0, "ticksim check ./scenarios/deep/ \"$PWD/scenarios/a.yaml\"");
    EXPECT_FALSE(box.has("golden/missing.json"));
}

TEST_F(Check, UpdateNeverBlessesAFailedExpectationOrReplacesALaterVersion) {
    const auto offers_an_update = HasSubstr("To accept");
    box.write("scenarios/a.yaml", kTwoSwapped);
    EXPECT_THAT(expect_exit(1, "ticksim check"), offers_an_update);
    box.write("scenarios/a.yaml", std::string(kTwoSwapped) + "expect: {order: [A, B]}");
    EXPECT_THAT(expect_exit(1, "ticksim check --update"),
                AllOf(HasSubstr("a.yaml:3:9"), Not(offers_an_update)));
    EXPECT_EQ(box.read("golden/a.json"), trace_of(kTwoActors));
    box.write("golden/deep/b.json", R"({"format": "ticksim-trace/9"})");
    EXPECT_THAT(expect_exit(2, "ticksim check --update"), HasSubstr("unknown version"));
    EXPECT_THAT(box.read("golden/deep/b.json"), HasSubstr("/9"));
}

TEST_F(Check, UpdateLeavesAReformattedGoldenButFollowsANewDetail) {
    box.write("scenarios/deep/b.yml", std::string(kTwoActors) + "record: {detail: folded}");
    expect_exit(0, "sed -i 's/$/\\r/' golden/a.json && ticksim check && ticksim check --update");
    EXPECT_THAT(box.read("golden/a.json"), HasSubstr("\r\n"));
    EXPECT_THAT(box.read("golden/deep/b.json"), HasSubstr("same_as"));
}

TEST_F(Check, PruneRemovesOnlyTracesWhoseScenarioIsGone) {
    box.write("scenarios/a.yaml", "not even yaml: [");
    box.write("golden/gone.json", trace_of(kTwoActors));
    box.write("golden/notes.json", R"({"about": {"format": "ticksim-trace/1"}})");
    expect_exit(0, "ticksim check --update --prune scenarios/deep");
    EXPECT_TRUE(box.has("golden/gone.json"));
    expect_exit(2, "mkdir empty; ticksim check --update --prune --scenarios empty");
    expect_exit(2, "ticksim check --update --prune --shard 1/2");
    EXPECT_THAT(box.files_in("golden"), ElementsAre("a.json", "deep/b.json", "notes.json"));
}

TEST_F(Check, TwoScenariosCannotShareAGolden) {
    box.write("scenarios/A.yml", kTwoSwapped);
    EXPECT_THAT(expect_exit(2, "ticksim check --update"), HasSubstr("would share"));
    EXPECT_EQ(box.read("golden/a.json"), trace_of(kTwoActors));
}

TEST_F(Check, ShardsCoverEachScenarioOnce) {
    EXPECT_EQ(expect_exit(0,
                          "for k in 1 2 3; do ticksim check --shard $k/3 --format json; done | "
                          "grep -o 'scenarios/[a-z./]*'"),
              "scenarios/a.yaml\nscenarios/deep/b.yml\n");
}

TEST_F(Check, IgnoreLuckAcceptsOnlyOrderThatIsNotGuaranteed) {
    box.write("scenarios/a.yaml", kTwoSwapped);
    expect_exit(0, "ticksim check --ignore-luck");
    for (const char* change : {"depends_on: B", "group: PostPhysics", "interval: 1"}) {
        box.write(
            "scenarios/a.yaml",
            fmt::format("frames: 2\nactors: [{{name: B, tick: true}}, {{name: A, tick: {{{}}}}}]",
                        change));
        expect_exit(1, "ticksim check --ignore-luck");
    }
}

TEST_F(Check, NamesStayTextInEveryReport) {
    box.write("scenarios/<&\",%.yaml", R"({frames: 1, actors: {name: "<&%\"\n\e", tick: true}})");
    box.write("golden/<&\",%.json", trace_of("frames: 1"));
    const std::string out = expect_exit(1, "ticksim check --github --junit out/report.xml");
    EXPECT_THAT(
        out, AllOf(HasSubstr("\n::error file=scenarios/<&\"%2C%25.yaml,line=1,col=28::"),
                   HasSubstr(R"(%0Aframe 1: <&%25"\x0a\x1b now ticks)"), Not(HasSubstr("\x1b"))));
    box.write("read.py", R"py(
import xml.etree.ElementTree as tree
cases = tree.parse("out/report.xml").findall(".//testcase")
print(len(cases), cases[0].get("name"), cases[0].find("failure").text.splitlines()[1].split()[2]))py");
    EXPECT_EQ(expect_exit(0, "python3 read.py"), "3 scenarios/<&\",% <&%\"\\x0a\\x1b\n");
    const auto report = nlohmann::json::parse(box.run("ticksim check --format json").out);
    EXPECT_THAT(report["results"][0]["differences"][0].get<std::string>(),
                HasSubstr("<&%\"\n\x1b"));
}

TEST_F(Check, JunitStaysXmlWhateverBytesAFileIsNamedWith) {
    box.write("scenarios/z\x01\t\xff\xef\xbf\xbe]]>.yaml", "frames: no");
    expect_exit(2, "ticksim check --junit report.xml");
    box.write("read.py", R"py(
import xml.etree.ElementTree as tree
print(tree.parse("report.xml").findall(".//testcase[error]")[0].get("name")))py");
    EXPECT_EQ(expect_exit(0, "python3 read.py"), "scenarios/z\\x01\\x09\\xff\\ufffe]]>\n");
}

}  // namespace
}  // namespace ticksim::test
