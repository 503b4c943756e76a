#include "sim/base/text.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

struct ScanCommand : testing::Test {
    ScanCommand() {
        for (const std::string name : {"Ranger.h", "Ranger.cpp"}) {
            box.write("Source/" + name,
                      read_file(source_dir() / "tests/tools/scan" / (name + ".txt")));
        }
        scanned = box.run("ticksim scan Source -o game.yaml");
    }

    // Edits the source with sed, and checks it against the file.
    Result check_after(std::string_view edit) const {
        return box.run(fmt::format(
            "rm -rf Edited; cp -r Source Edited; sed -i '{}' Edited/*; ticksim scan Edited --check "
            "game.yaml",
            edit));
    }

    Sandbox box;
    Result scanned;
};

TEST_F(ScanCommand, WritesClassesThatAScenarioCanRun) {
    ASSERT_EQ(scanned.exit, 0) << scanned.err;
    EXPECT_THAT(scanned.err,
                AllOf(HasSubstr("Source/Ranger.h:52:1: warning: ALantern overrides Tick"),
                      HasSubstr("4 classes in 2 files: 2 unresolved")));
    const std::string classes = box.read("game.yaml");
    EXPECT_THAT(classes, AllOf(HasSubstr("# Unresolved (Ranger.cpp:21): a computed value"),
                               HasSubstr("# Unresolved (Ranger.cpp:45): in ARanger::Grab"),
                               HasSubstr("# Editor-only, left out (Ranger.cpp:33)")));
    box.write("level.yaml", R"(
        include: game.yaml
        frames: 1
        actors: [{name: R, class: AEliteRanger}, {name: L, class: ALantern}]
        expect:
          - {order: [R.Movement, R, R.Mesh, R.Boom, R.Aim]}
          - {tick: R.Aim, interval: 0.05}
          - {tick: L, count: 0})");
    const Result run = box.run("ticksim run level.yaml");
    EXPECT_EQ(run.exit, 0) << run.err;
}

TEST_F(ScanCommand, CheckSaysHowTheSourceChanged) {
    const std::map<std::string_view, std::string_view> cases{
        {"s/TG_PostPhysics/TG_PostUpdateWork/",
         "UAimComponent now ticks in PostUpdateWork (Ranger.cpp:6)"},
        {"s/20.f/10.f/", "AEliteRanger.Aim now has a tick interval of 0.1 s (Ranger.h:42)"},
        {"s/1.f . 20.f/Rate/", "AEliteRanger.Aim no longer sets interval to 0.05"},
        {"s/Tick.bCanEverTick = true/Tick.bCanEverTick = false/", "ARanger can no longer tick"},
        {"/Component(Boom)/d", "ARanger.Aim no longer depends on self.Boom"},
        {"s/Attachment(GetMesh())/Attachment(RootComponent)/", "Boom is now attached to Capsule"},
        {"s/\\bBoom/Arm/g", "ARanger now creates Arm as a USpringArmComponent (Ranger.cpp:23)"},
        {"s/ALantern/ALamp/", "ALantern is no longer in the source"},
        {"s/public ACharacter/public APawn/", "ARanger now extends APawn"},
    };
    for (const auto& [edit, difference] : cases) {
        const Result result = check_after(edit);
        EXPECT_EQ(result.exit, 1) << edit;
        EXPECT_THAT(result.out, HasSubstr(difference)) << edit;
    }
}

TEST_F(ScanCommand, MovedLinesCommentsAndFormattingAreNoDifference) {
    EXPECT_EQ(check_after("1i // A new first line.").exit, 0);
    EXPECT_EQ(check_after("s/1.f . 20.f/0.05f/").exit, 0);
    ASSERT_EQ(box.run("sed -i 's/#.*//; s/0.05/50ms/; s/true/yes/; s/$/\\r/' game.yaml").exit, 0);
    EXPECT_EQ(check_after("").exit, 0);
}

TEST_F(ScanCommand, PassesOverBuildFoldersAndReadsEachFileOnce) {
    const std::string copy = "class ACopy : public AActor {};";
    box.write("Source/Intermediate/Copy.h", copy);
    box.write("Source/Binaries/Copy.h", copy);
    box.write("Source/Copy.generated.h", copy);
    const Result again =
        box.run("ln -s .. Source/Up; ticksim scan \"$PWD/Source\" Source/Ranger.h .");
    EXPECT_EQ(again.out, box.read("game.yaml"));
    EXPECT_THAT(again.err, HasSubstr("in 2 files"));
}

TEST_F(ScanCommand, TroubleIsExitTwoAndWritesNothing) {
    box.write("edited.yaml", "classes:\n  ARanger: {tick: {reads: x}}");
    const std::map<std::string_view, std::string_view> cases{
        {"ticksim scan Nowhere -o new.yaml", "no such file"},
        {"mkdir -p Empty; ticksim scan Empty -o new.yaml", "no C++ header or source"},
        {"ticksim scan Source -o Source/Ranger.h", "is not replaced"},
        {"echo 'actors: []' > a.yaml; ticksim scan Source -o a.yaml", "is not replaced"},
        {"ticksim scan Source --check new.yaml", "cannot read it"},
        {"ticksim scan Source --check edited.yaml", "edited.yaml:2:20: error: 'ticksim scan' does"},
        {"ticksim scan Source --check game.yaml -o new.yaml", "--check"},
    };
    for (const auto& [command, why] : cases) {
        const Result result = box.run(command);
        EXPECT_EQ(result.exit, 2) << command;
        EXPECT_THAT(result.err, HasSubstr(why)) << command;
    }
    EXPECT_FALSE(box.has("new.yaml"));
    EXPECT_THAT(box.read("Source/Ranger.h"), HasSubstr("class ALantern"));
}

}  // namespace
}  // namespace ticksim::test
