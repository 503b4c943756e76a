// No output replaces, and no pruning deletes, what a person made.
#include <array>
#include <map>

#include "sim/base/text.hpp"
#include "tests/cli/suite_fixture.hpp"

namespace ticksim::test {
namespace {

constexpr std::string_view kDumpOfOneTick =
    "============================ Tick Functions (All) ============================\n"
    "Actor /Game/Town.Town:PersistentLevel.A[TickActor], Enabled, "
    "ActualStartTickGroup: TG_PrePhysics, Prerequesities: 0\n"
    "Total registered tick functions: 1, enabled: 1, disabled: 0\n";

constexpr std::string_view kJsonScenario =
    R"({"frames": 2, "actors": [{"name": "A", "tick": true}], "expect": {"tick": "A", "count": 99}})";

// A command for each kind of output. The name of a file follows it.
constexpr std::array<std::string_view, 10> kWriters{"run scenarios/a.yaml -o",
                                                    "run scenarios/a.yaml --format text -o",
                                                    "run scenarios/a.yaml --format summary -o",
                                                    "run scenarios/a.yaml --format dot -o",
                                                    "run scenarios/a.yaml --format html -o",
                                                    "check --junit",
                                                    "lint --sarif",
                                                    "scan Source -o",
                                                    "schema -o",
                                                    "import dump.log -o"};

class Overwriting : public Suite {
protected:
    Overwriting() {
        box.write("Source/Hero.cpp", "class AHero : public AActor {};\n");
        box.write("dump.log", kDumpOfOneTick);
    }

    void expect_spared(const std::string& file, std::string_view command) const {
        const std::string before = box.read(file);
        EXPECT_THAT(expect_exit(2, fmt::format("ticksim {}", command)),
                    HasSubstr("is not replaced"));
        EXPECT_TRUE(box.read(file) == before) << command;
    }
};

TEST_F(Overwriting, NoOutputReplacesAFileThatTicksimDidNotWrite) {
    const std::map<std::string, std::string> precious{
        {"README.md", "How we use ticksim:\n" + trace_of(kTwoActors)},
        {"Game.uproject", R"({"FileVersion": 3})"},
        {"tool.json", R"({"tool": "ticksim", "format": "ticksim-trace/1"})"},
        {"merged.cpp", "<<<<<<< HEAD\nint a;\n=======\nint b;\n>>>>>>> other\n"},
        {"heading.txt", "==== To do ====\n"},
        {"classes.yaml", "classes: {Hero: {tick: true}}"},
        {"page.html", "<!doctype html><title>ticksim</title>"},
        {"graph.dot", "digraph ticks { A -> B }"},
        {"junit.xml", R"(<?xml version="1.0" encoding="UTF-8"?><testsuites name="AllTests"/>)"},
        {"schema.json", R"({"$schema": "http://json-schema.org/draft-07/schema#", "title": "x"})"},
        {"zeros.bin", std::string(100, '\0')},
        {"late.txt", std::string(100'000, '\n') + "notes"}};
    for (const auto& [name, text] : precious) {
        box.write(name, text);
        for (const std::string_view writer : kWriters) {
            expect_spared(name, fmt::format("{} {}", writer, name));
        }
    }
}

TEST_F(Overwriting, EachOutputReplacesAnEmptyFileAndItsOwnKindAndNoOther) {
    for (const std::string_view first : kWriters) {
        expect_exit(0, fmt::format("set -e; : > out; ticksim {0} out; echo > out; ticksim {0} out; "
                                   "ticksim {0} out",
                                   first));
        for (const std::string_view second : kWriters) {
            if (second != first) {
                expect_spared("out", fmt::format("{} out", second));
            }
        }
    }
}

// Only the first lines of each are kept, since a file is known by them.
TEST_F(Overwriting, WhatAnEarlierReleaseWroteIsReplaced) {
    fs::copy(source_dir() / "tests/released/0.2/output-starts", box.path("old"));
    expect_exit(0, R"(set -e
        ticksim run scenarios/a.yaml --format html -o old/page.txt
        ticksim lint --junit old/junit.txt --sarif old/sarif.txt
        ticksim scan Source -o old/classes.txt
        ticksim schema -o old/schema.txt)");
    EXPECT_EQ(box.read("old/schema.txt"), expect_exit(0, "ticksim schema"));
}

TEST_F(Overwriting, TheFirstLineIsAllThatAFileHasOverStandardOutput) {
    for (const std::string_view format : {"text", "summary", "dot"}) {
        expect_exit(0,
                    fmt::format("ticksim run scenarios/a.yaml --format {0} -o {0} && ticksim run "
                                "scenarios/a.yaml --format {0} | cmp - <(tail -n +2 {0})",
                                format));
    }
}

TEST_F(Overwriting, NeitherAnInputNorTheFileBehindALinkIsReplaced) {
    expect_exit(0, "ln -s Source/Hero.cpp link");
    expect_spared("Source/Hero.cpp", "schema -o link");
    expect_spared("Source/Hero.cpp", "scan Source -o Source/Hero.cpp");
    expect_spared("scenarios/a.yaml", "run scenarios/a.yaml -o scenarios/a.yaml");
    expect_spared("dump.log", "import dump.log -o dump.log");
}

TEST_F(Overwriting, OutputThatHasBeenMadeIntoAScenarioStays) {
    expect_exit(0, "ticksim import dump.log -o level.yaml && echo 'name: mine' >> level.yaml");
    expect_spared("level.yaml", "import dump.log -o level.yaml");
    expect_exit(0, "ticksim scan Source -o game.yaml && echo 'actors: []' >> game.yaml");
    expect_spared("game.yaml", "scan Source -o game.yaml");
}

TEST_F(Overwriting, ABadDestinationStopsTheCheckBeforeItWritesOrPrunes) {
    box.write("scenarios/z.yaml", fmt::format("{}fps: [30, 60]", kTwoActors));
    box.write("Config/z@60fps.json", R"({"mine": 1})");
    box.write("docs/deep/b.html", "<!doctype html><p>How we use ticksim");
    expect_exit(0, "mv golden/a.json golden/old.json");
    for (const std::string option :
         {"--junit scenarios/a.yaml", "--junit scenarios", "--junit dump.log/report.xml",
          "--junit golden/deep/b.json", "--junit golden/a.json", "--junit out --report out",
          "--junit out/a.html --report out", "--actual scenarios/a.yaml", "--actual golden/deep",
          "--actual Config", "--report docs"}) {
        expect_exit(2, "ticksim check --update --prune " + option);
        EXPECT_THAT(box.files_in("golden"), ElementsAre("deep/b.json", "old.json")) << option;
    }
    box.write("golden/z@30fps.json", R"({"mine": 1})");
    expect_spared("golden/z@30fps.json", "check --update --prune");
    EXPECT_THAT(box.files_in("golden"), ElementsAre("deep/b.json", "old.json", "z@30fps.json"));
}

TEST_F(Overwriting, TwoReportsCannotShareAFileHoweverItIsSpelt) {
    for (const std::string other : {"./out", "link", "out/sarif"}) {
        expect_exit(2, "ln -sf out link; ticksim lint --junit out --sarif " + other);
        EXPECT_FALSE(box.has("out"));
    }
}

TEST_F(Overwriting, InitWritesNothingUnlessItCanWriteEverything) {
    for (const std::string obstacle : {"touch golden", "mkdir .gitattributes"}) {
        expect_exit(2, "rm -rf new; mkdir new; cd new; " + obstacle + "; ticksim init");
        EXPECT_FALSE(box.has("new/scenarios")) << obstacle;
    }
}

TEST_F(Overwriting, InitLeavesGitAttributesInUtf16AloneAndSaysWhatToAdd) {
    EXPECT_THAT(
        expect_exit(0,
                    R"(mkdir new; cd new; echo '* text' | iconv -t UTF-16 | tee old >.gitattributes
                                  ticksim init && cmp old .gitattributes)"),
        HasSubstr("add: golden/**/*.json text eol=lf"));
}

TEST_F(Overwriting, AGoldenFileReplacesOnlyAGoldenFileOrWhatIsLeftOfOne) {
    const std::string trace = trace_of(kTwoActors);
    for (const std::string& remains :
         {std::string(), trace.substr(0, 9), trace.substr(0, 200),
          std::string(R"({"detail": "summary", "format": "ticksim-trace/1", "summ)"),
          fmt::format("<<<<<<< HEAD\n{0}=======\n{0}>>>>>>> other\n", trace),
          fmt::format("{{\n>>>> ORIGINAL\n{0}==== THEIRS\n{0}<<<<\n", trace.substr(2))}) {
        for (const std::string encoding : {"UTF-8", "UTF-16"}) {
            box.write("remains", remains);
            expect_exit(
                0, "iconv -t " + encoding + " remains > golden/a.json; ticksim check --update");
            EXPECT_EQ(box.read("golden/a.json"), trace);
        }
    }
    const auto offers_an_update = HasSubstr("To accept");
    box.write("golden/a.json", trace.substr(0, 200));
    EXPECT_THAT(expect_exit(2, "ticksim check"), offers_an_update);
    for (const std::string_view other : {kJsonScenario, std::string_view(R"({"my": "notes"})")}) {
        box.write("golden/a.json", other);
        EXPECT_THAT(expect_exit(2, "ticksim check"), Not(offers_an_update));
        expect_spared("golden/a.json", "check --update");
    }
}

TEST_F(Overwriting, AJsonScenarioBesideGoldenFilesIsJudged) {
    box.write("both/b.json", kJsonScenario);
    EXPECT_THAT(expect_exit(2, "ticksim check --scenarios both --golden both"),
                AllOf(HasSubstr("to tick 99 times"), HasSubstr("its own golden file")));
    expect_spared("both/b.json", "check --scenarios both --golden both --update");
}

TEST_F(Overwriting, ListingNamesWhatPruningThenRemoves) {
    box.write("golden/old.json", trace_of(kTwoActors));
    box.write("golden/a@30fps.json", "<<<<<<< HEAD\n" + trace_of(kTwoActors));
    box.write("golden/notes.json", R"({"my": "notes"})");
    box.write("golden/a@notes.json", R"({"my": "notes"})");
    EXPECT_EQ(expect_exit(1, "ticksim check --list-changed"), "");
    EXPECT_EQ(expect_exit(1, "ticksim check --list-changed --prune"),
              "golden/a@30fps.json\ngolden/old.json\n");
    EXPECT_EQ(box.files_in("golden").size(), 6U);
    expect_exit(0, "ticksim check --update --prune");
    EXPECT_THAT(box.files_in("golden"),
                ElementsAre("a.json", "a@notes.json", "deep/b.json", "notes.json"));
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
    box.write("out/notes.json", R"({"my": "notes"})");
    expect_exit(1, "ticksim check --actual out --report out");
    EXPECT_THAT(box.files_in("out"), ElementsAre("a.html", "a.json", "notes.json"));
    box.write("scenarios/a.yaml", kTwoActors);
    expect_exit(0, "ticksim check --actual out --report out");
    EXPECT_THAT(box.files_in("out"), ElementsAre("notes.json"));
}

}  // namespace
}  // namespace ticksim::test
