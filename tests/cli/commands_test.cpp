#include "tests/cli/suite_fixture.hpp"

namespace ticksim::test {
namespace {

using Commands = Suite;

TEST_F(Commands, RunWritesToStandardOutputOrAFileAndReadsStandardInput) {
    EXPECT_EQ(expect_exit(0, "ticksim run - < scenarios/a.yaml"), trace_of(kTwoActors));
    EXPECT_EQ(expect_exit(0, "ticksim run scenarios/a.yaml -o 森.json"), "");
    EXPECT_EQ(box.read("森.json"), trace_of(kTwoActors));
}

TEST_F(Commands, RunTakesOverrides) {
    EXPECT_THAT(expect_exit(0, "ticksim run scenarios/a.yaml --frames 010 --fps 4"),
                HasSubstr(R"("frame": 10, "time": 2.5,)"));
}

TEST_F(Commands, AFailedExpectationExitsOneAndStillWritesTheTrace) {
    box.write("bad.yaml", std::string(kTwoActors) + "expect: {tick: A, count: 3}");
    const Result result = box.run("ticksim run bad.yaml");
    EXPECT_EQ(result.exit, 1);
    EXPECT_EQ(result.out, trace_of(kTwoActors));
    EXPECT_THAT(result.err, StartsWith("bad.yaml:3:9: error: expected A to tick 3 times"));
}

TEST_F(Commands, TheTableAlignsWideNamesAndShowsControlCharactersAsText) {
    box.write(
        "wide.yaml",
        R"({frames: 3, actors: [{name: 플레이어, tick: true}, {name: "\e[2J", tick: true}]})");
    const std::string table = expect_exit(0, "ticksim run wide.yaml --format text");
    EXPECT_THAT(table, AllOf(HasSubstr("플레이어  PrePhysics"), HasSubstr("\\x1b[2J   PrePhysics"),
                             HasSubstr("(same as frame 1)")));
}

TEST_F(Commands, BadUsageExitsTwoWithItsCause) {
    for (const auto& [arguments, words] : std::map<std::string, std::string>{
             {"", "Usage"},
             {"chek", "did you mean 'check'"},
             {"run", "FILE"},
             {"run none.yaml", "none.yaml: error: cannot read"},
             {"run scenarios", "folder"},
             {"run scenarios/a.yaml --frames 0", "--frames"},
             {"run scenarios/a.yaml --fps nan", "--fps"},
             {"run scenarios/a.yaml --format xml", "--format"},
             {"run scenarios/a.yaml -o scenarios/a.yaml", "is not replaced"},
             {"diff golden/a.json scenarios/a.yaml", "scenarios/a.yaml:1:1: error"},
             {"check --prune", "--update"},
             {"check --shard 3/2", "K/N"},
             {"check golden", "no scenario in this folder"},
             {"check scenarios/none", "no such"},
             {"check --actual golden/", "of its own"}}) {
        EXPECT_THAT(expect_exit(2, "ticksim " + arguments), HasSubstr(words));
    }
}

TEST_F(Commands, EachHasHelpWithAnExampleAndIsKnownToTheCompletion) {
    EXPECT_THAT(expect_exit(0, "ticksim --version"), StartsWith("ticksim 0."));
    EXPECT_THAT(expect_exit(0, "source '" + (source_dir() / "cli/completion.bash").string() + R"('
        COMP_WORDS=(ticksim "") COMP_CWORD=1 && _ticksim
        for command in "${COMPREPLY[@]}"; do ticksim $command --help | grep -q "^  ticksim $command" || exit 1; done
        echo "${COMPREPLY[@]}"
        COMP_WORDS=(ticksim check --up) COMP_CWORD=2 && _ticksim && echo "${COMPREPLY[@]}"
        mkdir bin && ln -s "`type -P ticksim`" bin/ticksim && HOME=$PWD
        COMP_WORDS=('~/bin/ticksim' check --format "") COMP_CWORD=3 && _ticksim 2>&1 && echo "${COMPREPLY[@]}")"),
                AllOf(StartsWith("run check diff"), HasSubstr("\n--update\ntext json\n")));
}

TEST_F(Commands, DiffExitsOneOnADifference) {
    box.write("swapped.json", trace_of(kTwoSwapped));
    EXPECT_EQ(expect_exit(0, "ticksim diff golden/a.json - < golden/a.json"), "");
    EXPECT_THAT(expect_exit(1, "ticksim diff golden/a.json swapped.json"),
                StartsWith("frame 1: B now ticks before A (it was after)"));
}

TEST_F(Commands, ColourIsForATerminalWithoutNoColor) {
    const std::string on_terminal = "TERM=xterm script -qec 'ticksim run none.yaml' /dev/null";
    EXPECT_THAT(expect_exit(2, "NO_COLOR= " + on_terminal), HasSubstr("\x1b["));
    EXPECT_THAT(expect_exit(2, "NO_COLOR=1 " + on_terminal), Not(HasSubstr("\x1b[")));
}

TEST_F(Commands, InitPassesCheckAtOnceAndOverwritesNothing) {
    EXPECT_THAT(expect_exit(0, "ticksim init new && cd new && ticksim check"),
                HasSubstr("1 passed"));
    EXPECT_THAT(box.read("new/scenarios/first.yaml"),
                StartsWith("# yaml-language-server: $schema=../ticksim.schema.json"));
    box.write("old/ticksim.schema.json", "mine");
    expect_exit(2, "ticksim init old");
    EXPECT_THAT(box.files_in("old"), ElementsAre("ticksim.schema.json"));
    EXPECT_EQ(box.read("old/ticksim.schema.json"), "mine");
}

}  // namespace
}  // namespace ticksim::test
