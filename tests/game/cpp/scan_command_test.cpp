#include "sim/base/text.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

struct ScanCommand : testing::Test {
    ScanCommand() {
        for (const std::string name : {"Ranger.h", "Ranger.cpp"}) {
            box.write("Source/" + name,
                      read_file(source_dir() / "tests/game/cpp" / (name + ".txt")));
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

TEST_F(ScanCommand, KeepsAFileThatHasGainedAKeyButReplacesOneWithAConflict) {
    const Result edited = box.run(R"(sed -i 's/{can_ever_tick/{reads: aim, can_ever_tick/' game.yaml
                                     ticksim scan Source -o game.yaml)");
    EXPECT_EQ(edited.exit, 2);
    EXPECT_THAT(box.read("game.yaml"), HasSubstr("reads: aim"));
    const Result merged = box.run(R"(
        echo 'void Nudge(AActor* A) { A->SetActorTickInterval(1); }' >Source/Loose.cpp
        rm game.yaml && ticksim scan Source -o game.yaml && grep -q '^unresolved:' game.yaml &&
        sed -i 's/.*extends: ACharacter/<<<<<<< HEAD\n&\n=======\n>>>>>>> other/' game.yaml &&
        ticksim scan Source -o game.yaml && ticksim scan Source --check game.yaml)");
    EXPECT_EQ(merged.exit, 0) << merged.err;
}

TEST_F(ScanCommand, RefusesUtf16WithoutAByteOrderMark) {
    const Result run = box.run("iconv -t UTF-16LE Source/Ranger.h > Wide.h && ticksim scan Wide.h");
    EXPECT_EQ(run.exit, 2);
    EXPECT_THAT(run.err, AllOf(HasSubstr("Wide.h"), HasSubstr("UTF-16 without a byte-order mark")));
}

TEST_F(ScanCommand, CheckFailsWhenTheSourceChanges) {
    for (const char* edit :
         {"s/TG_PostPhysics/TG_PostUpdateWork/", "s/20.f/10.f/", "s/1.f . 20.f/Rate/",
          "s/Tick.bCanEverTick = true/Tick.bCanEverTick = false/", "/Component(Boom)/d",
          "s/Attachment(GetMesh())/Attachment(RootComponent)/", "s/\\bBoom/Arm/g",
          "s/ALantern/ALamp/", "s/public ACharacter/public APawn/"}) {
        EXPECT_EQ(check_after(edit).exit, 1) << edit;
    }
}

TEST_F(ScanCommand, TheOrderOfComponentsAndOfPrerequisitesIsADifference) {
    const auto write = [&](std::string_view components, std::string_view prerequisites) {
        std::string code;
        for (const char name : components) {
            code +=
                fmt::format(R"({0} = CreateDefaultSubobject<USpringArmComponent>("{0}");)", name);
        }
        for (const char name : prerequisites) {
            code += fmt::format("AddTickPrerequisiteComponent({});", name);
        }
        box.write("Two.h", fmt::format("class ATwo : public APawn {{ ATwo() {{ {} }} }};", code));
    };
    write("AB", "AB");
    ASSERT_EQ(box.run("ticksim scan Two.h -o two.yaml && ticksim scan Two.h --check two.yaml").exit,
              0);
    write("BA", "BA");
    const Result result = box.run("ticksim scan Two.h --check two.yaml");
    EXPECT_EQ(result.exit, 1);
    EXPECT_THAT(result.out, AllOf(HasSubstr("components in the order B, A"),
                                  HasSubstr("prerequisites in the order self.B, self.A")));
}

TEST_F(ScanCommand, CheckRefusesAFileThatScanCouldNotHaveWritten) {
    for (const char* edit :
         {"s/tick: {interval: 0.05}/interval: 0.05/", "s/0.05/[0.05]/", "s/name: Boom, //",
          "s/name: Boom/name: Aim/", "s/ALantern:/ARanger:/", "s/^classes:/actors:/"}) {
        EXPECT_EQ(
            box.run(fmt::format(
                        "sed '{}' game.yaml > edited.yaml; ticksim scan Source --check edited.yaml",
                        edit))
                .exit,
            2)
            << edit;
    }
}

TEST_F(ScanCommand, MovedLinesCommentsAndFormattingAreNoDifference) {
    EXPECT_EQ(check_after("1i // A new first line.").exit, 0);
    EXPECT_EQ(check_after("s/1.f . 20.f/0.05f/").exit, 0);
    ASSERT_EQ(box.run("sed -i 's/#.*//; s/0.05/50ms/; s/true/yes/; s/$/\\r/' game.yaml").exit, 0);
    EXPECT_EQ(check_after("").exit, 0);
}

TEST_F(ScanCommand, KnowsWhichFilesAndFoldersToRead) {
    const std::map<std::string, bool> is_read{{"A.h", true},
                                              {"A.CPP", true},
                                              {"A.hpp", true},
                                              {"A.inl", true},
                                              {"Gen.cpp", true},
                                              {"Deep/A.h", true},
                                              {"h", false},
                                              {"._A.h", false},
                                              {"A.gen.cpp", false},
                                              {"A.generated.h", false},
                                              {"A.Build.cs", false},
                                              {"binaries/A.h", false},
                                              {"Intermediate/A.h", false}};
    for (const auto& [path, expected] : is_read) {
        box.write("Source/" + path, "class AExtra : public AActor {};");
        const Result result = box.run(fmt::format("ticksim scan Source; rm Source/{}", path));
        EXPECT_EQ(result.out.find("AExtra") != npos, expected) << path;
    }
}

TEST_F(ScanCommand, ReadsEachFileOnce) {
    const Result again =
        box.run("ln -s .. Source/Up; ticksim scan \"$PWD/Source\" Source/Ranger.h .");
    EXPECT_EQ(again.out, box.read("game.yaml"));
    EXPECT_THAT(again.err, HasSubstr("in 2 files"));
}

TEST_F(ScanCommand, TroubleIsExitTwoAndWritesNothing) {
    box.write("edited.yaml", "classes:\n  ARanger: {tick: {reads: x}}");
    for (const char* command :
         {"ticksim scan Nowhere -o new.yaml", "mkdir -p Empty; ticksim scan Empty -o new.yaml",
          "ticksim scan Source -o Source/Ranger.h",
          "echo 'actors: []' > a.yaml; ticksim scan Source -o a.yaml",
          "ticksim scan Source --check new.yaml", "ticksim scan Source --check edited.yaml",
          "ticksim scan Source --check game.yaml -o new.yaml"}) {
        EXPECT_EQ(box.run(command).exit, 2) << command;
    }
    EXPECT_FALSE(box.has("new.yaml"));
    EXPECT_THAT(box.read("Source/Ranger.h"), HasSubstr("class ALantern"));
}

}  // namespace
}  // namespace ticksim::test
