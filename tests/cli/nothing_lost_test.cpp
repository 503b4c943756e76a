#include "tests/cli/suite_fixture.hpp"

namespace ticksim::test {
namespace {

class NothingLost : public Suite {
protected:
    // About 4 MB of trace.
    static constexpr std::string_view kLarge =
        "frames: 300\nactors: {name: A, count: 200, tick: true}\n";

    NothingLost() { box.write("scenarios/a.yaml", kLarge); }
};

TEST_F(NothingLost, AKillInTheMiddleOfAnUpdateLeavesTheOldGolden) {
    // The run would write 30 GB, so it cannot be over when the kill comes. Its first pass is
    // skipped by writing with `run`; `check` replaces a file with the same code.
    expect_exit(137, R"(
        ticksim run scenarios/a.yaml --frames 2000000 -o golden/a.json &
        until [ -s golden/.ticksim-0.tmp ] || ! kill -0 $!; do :; done
        kill -9 $!; wait $!)");
    EXPECT_EQ(box.read("golden/a.json"), trace_of(kTwoActors));

    box.run(R"(
        rm golden/.ticksim-0.tmp
        ticksim check --update &
        until [ -s golden/.ticksim-0.tmp ] || ! kill -0 $!; do :; done
        kill -9 $!; wait $!)");
    const std::string golden = box.read("golden/a.json");
    EXPECT_TRUE(golden == trace_of(kTwoActors) || golden == trace_of(kLarge));
    expect_exit(0, "ticksim check --update && ticksim check");
}

TEST_F(NothingLost, AFailedWriteIsReportedAndLeavesTheEarlierFile) {
    for (const std::string command : {"check --update", "run scenarios/a.yaml -o golden/a.json"}) {
        EXPECT_THAT(expect_exit(2, "ulimit -f 64; ticksim " + command),
                    HasSubstr("golden/a.json: error: cannot write"));
        EXPECT_EQ(box.read("golden/a.json"), trace_of(kTwoActors));
        EXPECT_THAT(box.files_in("golden"), ElementsAre("a.json", "deep/b.json"));
    }
}

TEST_F(NothingLost, ARunThatFailsLeavesTheEarlierFile) {
    box.write("limit.yaml",
              "{frames: 2, actors: {name: A, timers: {name: T, rate: 1e-30, loop: true}}}");
    EXPECT_THAT(expect_exit(2, "ticksim run limit.yaml -o golden/a.json"),
                StartsWith("limit.yaml:1:46: error: over the limit"));
    EXPECT_EQ(box.read("golden/a.json"), trace_of(kTwoActors));
}

TEST_F(NothingLost, AFullDiskOrAClosedPipeIsNoSuccess) {
    for (const std::string command :
         {"run scenarios/deep/b.yml", "check scenarios/deep", "schema", "--help"}) {
        EXPECT_THAT(expect_exit(2, "ticksim " + command + " > /dev/full"),
                    HasSubstr("cannot write"));
    }
    EXPECT_EQ(expect_exit(2, "set -o pipefail; ticksim run scenarios/a.yaml | true"), "");
}

TEST_F(NothingLost, AReadOnlyFileOrFolderIsReported) {
    EXPECT_THAT(expect_exit(2, "chmod a-w golden/a.json; ticksim check --update"),
                HasSubstr("read-only"));
    // Root may write anywhere, unless it gives that up.
    EXPECT_THAT(expect_exit(2, R"(
        chmod u+w golden/a.json; chmod a-w golden; trap 'chmod u+w golden' EXIT
        [ $EUID = 0 ] && plain="setpriv --bounding-set -dac_override --inh-caps -dac_override"
        $plain ticksim check --update)"),
                HasSubstr("Permission denied"));
    EXPECT_EQ(box.read("golden/a.json"), trace_of(kTwoActors));
}

TEST_F(NothingLost, APipeOrALinkIsWrittenThroughAndNotReplaced) {
    expect_exit(0, R"(
        mkfifo pipe; cat pipe > piped & ticksim run scenarios/deep/b.yml -o pipe; wait
        ln -s linked link; ticksim run scenarios/deep/b.yml -o link
        [ -p pipe ] && [ -L link ])");
    EXPECT_EQ(box.read("piped"), trace_of(kTwoActors));
    EXPECT_EQ(box.read("linked"), trace_of(kTwoActors));
}

TEST_F(NothingLost, TwoUpdatesAtOnceDoNoDamage) {
    expect_exit(0, "ticksim check --update & ticksim check --update && wait $!");
    EXPECT_TRUE(box.read("golden/a.json") == trace_of(kLarge));
    EXPECT_THAT(box.files_in("golden"), ElementsAre("a.json", "deep/b.json"));
}

}  // namespace
}  // namespace ticksim::test
