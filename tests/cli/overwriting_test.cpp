// No output replaces, and no pruning deletes, what a person made.
#include <map>

#include "sim/base/text.hpp"
#include "tests/cli/suite_fixture.hpp"

namespace ticksim::test {
namespace {

using Overwriting = Suite;

constexpr std::string_view kJsonScenario =
    R"({"frames": 2, "actors": [{"name": "A", "tick": true}], "expect": {"tick": "A", "count": 99}})";

TEST_F(Overwriting, NoOptionReplacesAScenarioOrALog) {
    const std::map<std::string, std::string> precious{
        {"other.yaml", "not even yaml: ["},
        {"other.json", std::string(kJsonScenario)},
        {"broken.json", R"({"actors": [)"},
        {"classes.txt", "classes: {Hero: {tick: true}}"},
        {"Game.log", "anything"},
        {"copy.txt", "[2024.05.04-18.52.25:101][434]LogTick: tick 998"}};
    for (const auto& [name, text] : precious) {
        box.write(name, text);
        for (const std::string command : {"check --junit ", "run scenarios/a.yaml -o ",
                                          "run scenarios/a.yaml --format html -o "}) {
            EXPECT_THAT(expect_exit(2, fmt::format("ticksim {}{}", command, name)),
                        HasSubstr("would replace"));
            EXPECT_EQ(box.read(name), text);
        }
    }
}

TEST_F(Overwriting, AForgottenReportNameStopsTheCheckBeforeItWritesAnything) {
    for (const std::string option : {"--junit scenarios/a.yaml", "--junit scenarios",
                                     "--actual scenarios/a.yaml", "--junit golden/deep/b.json"}) {
        expect_exit(2, "rm -f golden/a.json; ticksim check --update " + option);
        EXPECT_FALSE(box.has("golden/a.json"));
    }
    EXPECT_EQ(box.read("scenarios/a.yaml"), kTwoActors);
}

TEST_F(Overwriting, EarlierOutputIsReplacedWhateverItIsCalled) {
    expect_exit(0, R"(set -e; echo old > notes.txt; ticksim run scenarios/a.yaml -o notes.txt
        for format in json text summary html dot text; do
            ticksim run scenarios/a.yaml --format $format -o out.log
        done
        ticksim check --junit out.log; ticksim check --junit out.log)");
}

TEST_F(Overwriting, AGoldenFileReplacesOnlyAGoldenFileOrWhatIsLeftOfOne) {
    const std::string trace = trace_of(kTwoActors);
    for (const std::string& remains :
         {std::string(), trace.substr(0, 9), trace.substr(0, 200), trace.substr(50),
          fmt::format("<<<<<<< HEAD\n{0}=======\n{0}>>>>>>> other\n", trace)}) {
        box.write("golden/a.json", remains);
        expect_exit(0, "ticksim check --update");
        EXPECT_EQ(box.read("golden/a.json"), trace);
    }
    for (const std::string_view other : {kJsonScenario, std::string_view(R"({"my": "notes"})")}) {
        box.write("golden/a.json", other);
        EXPECT_THAT(expect_exit(2, "ticksim check"), Not(HasSubstr("To accept")));
        expect_exit(2, "ticksim check --update");
        EXPECT_EQ(box.read("golden/a.json"), other);
    }
}

TEST_F(Overwriting, AJsonScenarioBesideGoldenFilesIsJudged) {
    box.write("both/a.yaml", kTwoActors);
    box.write("both/b.json", kJsonScenario);
    EXPECT_THAT(expect_exit(2, "ticksim check --scenarios both --golden both --update"),
                AllOf(HasSubstr("to tick 99 times"), HasSubstr("its own golden file")));
    EXPECT_EQ(box.read("both/b.json"), kJsonScenario);
    EXPECT_EQ(box.read("both/a.json"), trace_of(kTwoActors));
}

TEST_F(Overwriting, PruningRefusesFoldersThatAreNoPair) {
    box.write("elsewhere/x.yaml", kTwoActors);
    box.write("scenarios/deep/a.yaml", kTwoActors);  // So that one name fits by chance.
    for (const std::string folders : {"--scenarios scenarios/deep", "--golden golden/deep",
                                      "--scenarios .", "--scenarios elsewhere"}) {
        EXPECT_THAT(expect_exit(2, "ticksim check --update --prune " + folders),
                    HasSubstr("do not look like a pair"));
        EXPECT_THAT(box.files_in("golden"), ElementsAre("a.json", "deep/b.json"));
    }
}

TEST_F(Overwriting, PruningRefusesAFolderBehindABrokenLink) {
    EXPECT_THAT(expect_exit(2,
                            "rm -r scenarios/deep; ln -s /nonexistent/deep scenarios/deep; ticksim "
                            "check --update --prune"),
                HasSubstr("leads nowhere"));
    EXPECT_TRUE(box.has("golden/deep/b.json"));
}

TEST_F(Overwriting, PruningFollowsARenameOfEveryScenario) {
    expect_exit(0,
                "mv scenarios/a.yaml scenarios/c.yaml; mv scenarios/deep scenarios/far; ticksim "
                "check --update --prune");
    EXPECT_THAT(box.files_in("golden"), ElementsAre("c.json", "far/b.json"));
}

TEST_F(Overwriting, TheEvidenceOfAFailureGoesOnceItPasses) {
    box.write("scenarios/a.yaml", kTwoSwapped);
    box.write("out/deep/b.json", R"({"my": "notes"})");
    expect_exit(1, "ticksim check --actual out --report out");
    EXPECT_THAT(box.files_in("out"), ElementsAre("a.html", "a.json", "deep/b.json"));
    box.write("scenarios/a.yaml", kTwoActors);
    expect_exit(0, "ticksim check --actual out --report out");
    EXPECT_THAT(box.files_in("out"), ElementsAre("deep/b.json"));
}

}  // namespace
}  // namespace ticksim::test
