#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"
#include "tests/support/synthetic_log.hpp"

namespace ticksim::test {
namespace {

struct LogCommands : testing::Test {
    LogCommands() {
        box.write("dump.log", read_file(source_dir() / "tests/game/logs/synthetic-dump.log"));
        box.write("ticks.log", read_file(source_dir() / "tests/game/logs/synthetic-capture.log"));
    }

    Sandbox box;
};

TEST_F(LogCommands, VerifyHoldsACaptureAgainstTheImportedDump) {
    ASSERT_EQ(box.run("ticksim import dump.log -o town.yaml").exit, 0);

    // In the capture's last frame the hero ticks before its movement.
    const Result verified = box.run("ticksim verify town.yaml ticks.log");
    EXPECT_EQ(verified.exit, 1);
    EXPECT_THAT(verified.out, HasSubstr("Hero_0 ticked before Hero_0.Move, which it depends on"));
}

// Each pair of logs is synthetic, and stands for two play sessions of one unchanged game.
TEST_F(LogCommands, ACaptureAgreesWithTheDumpOfAnotherPlaySession) {
    const fs::path folder = source_dir() / "tests/game/logs/other-session";
    box.write("unrelated.yaml", "{frames: 3, actors: [{name: Zed, tick: {interval: 0.1}}]}");
    for (const std::string game :
         {"packaged", "level-instances", "transient", "address", "end-group"}) {
        box.write("dump.log", read_file(folder / (game + "-dump.log")));
        box.write("ticks.log", read_file(folder / (game + "-capture.log")));
        const Result same =
            box.run("ticksim import dump.log | ticksim verify - ticks.log --strict");
        EXPECT_EQ(same.exit, 0) << game << "\n" << same.out << same.err;

        const Result unrelated = box.run("ticksim verify unrelated.yaml ticks.log");
        EXPECT_EQ(unrelated.exit, 2) << game;
        EXPECT_THAT(unrelated.err, HasSubstr("knows no tick in this log"));
    }
}

TEST_F(LogCommands, VerifyRunsTheVariantAndSettingsThatItIsGiven) {
    box.write("a.yaml", R"(
        duration: 1s
        variants: {client: {}, server: {dedicated_server: true}}
        actors: [{name: A, tick: true, life_span: 0.09}, {name: B, tick: {on_dedicated_server: false}}])");
    box.write("server.log", capture_text({frame_of("A"), frame_of("A"), frame_of("")}));
    EXPECT_EQ(box.run("ticksim verify a.yaml server.log --variant server --fps 10").exit, 0);
    EXPECT_THAT(box.run("ticksim verify a.yaml server.log --variant server --engine 5.5").out,
                HasSubstr("A did not tick"));
    EXPECT_THAT(box.run("ticksim verify a.yaml server.log --fps 10").out,
                HasSubstr("B did not tick"));
}

TEST_F(LogCommands, TroubleWritesNothing) {
    const Result cut = box.run("head -n 9 dump.log > cut.log; ticksim import cut.log -o town.yaml");
    EXPECT_EQ(cut.exit, 2);
    EXPECT_FALSE(box.has("town.yaml"));
}

}  // namespace
}  // namespace ticksim::test
