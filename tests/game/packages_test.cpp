// Blueprints and levels, from synthetic packages.
#include "sim/base/text.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"
#include "tests/support/synthetic_package.hpp"

namespace ticksim::test {
namespace {

using PackageIndex = SyntheticPackage::Index;

constexpr std::string_view kTurretCpp = R"(
    class ATurret : public AActor { ATurret() {
        RootComponent = Gun = CreateDefaultSubobject<USkeletalMeshComponent>(TEXT("GunMesh")); } };)";

// It ticks in PostPhysics, slows its gun, and adds a boom, a spinner and a Timeline.
std::string turret_blueprint(PackageVersion version) {
    SyntheticPackage p(version);
    const PackageIndex type = p.add_blueprint(
        "BP_Turret", "/Script/Game.Turret",
        p.members("PrimaryActorTick", "ActorTickFunction", p.word("TickGroup", "TG_PostPhysics")));
    p.add({"GunMesh", p.engine("SkeletalMeshComponent"), type + 1,
           p.members("PrimaryComponentTick", "ActorComponentTickFunction",
                     p.number("TickInterval", 0.25F))});
    const auto node = [&](const std::string& name, std::string_view component) {
        const PackageIndex made = p.add({name + "_GEN_VARIABLE", p.engine(component), type});
        return p.add({"SCS_Node", p.engine("SCS_Node"), 0,
                      p.word("InternalVariableName", name) + p.object("ComponentTemplate", made)});
    };
    node("Unused", "SpringArmComponent");
    const std::vector roots{node("Boom", "SpringArmComponent"),
                            node("Spin", "RotatingMovementComponent")};
    p.add({"Script", p.engine("SimpleConstructionScript"), type, p.objects("RootNodes", roots)});
    p.add({"ReceiveTick", p.import("/Script/CoreUObject.Function"), type});
    p.add({"Rise_Template", p.engine("TimelineTemplate"), type,
           p.number("TimelineLength", 0.5F) + p.flag("bAutoPlay", true)});
    p.add({"Node", p.import("/Script/BlueprintGraph.K2Node_CallFunction"), 0,
           p.members("FunctionReference", "MemberReference", p.word("MemberName", "K2_SetTimer"))});
    return p.bytes();
}

std::string plain_blueprint(const std::string& name, std::string_view parent) {
    SyntheticPackage p;
    p.add({"Script", p.engine("SimpleConstructionScript"), p.add_blueprint(name, parent)});
    return p.bytes();
}

struct Packages : testing::Test {
    Packages() {
        box.write("Game/Source/Turret.h", kTurretCpp);
        box.write("Game/Content/BP_Turret.uasset", turret_blueprint({}));
    }

    void expect_to_hold(std::string_view actors, std::string_view expectations) const {
        box.write("a.yaml", fmt::format("{{include: c.yaml, duration: 1s, actors: {}, expect: {}}}",
                                        actors, expectations));
        const Result result =
            box.run("ticksim scan Game -o c.yaml && ticksim run a.yaml -o a.json");
        EXPECT_EQ(result.exit, 0) << result.err << box.read("c.yaml");
    }

    Sandbox box;
};

TEST_F(Packages, ABlueprintIsAClassInEachEnginesLayout) {
    for (const PackageVersion version :
         {PackageVersion{517}, {522}, {522, 1004}, {522, 1009}, {522, 1012}, {522, 1018}}) {
        SCOPED_TRACE(version.ue4 + version.ue5);
        box.write("Game/Content/BP_Turret.uasset", turret_blueprint(version));
        expect_to_hold("[{name: T, class: BP_Turret}]", R"([
            {tick: T, group: PostPhysics, count: 60}, {tick: T.Gun, interval: 0.25},
            {order: [T.Spin, T.Gun]}, {tick: T.Boom, count: 60},
            {tick: T.Rise, count: {min: 30, max: 31}}])");
        EXPECT_THAT(box.read("c.yaml"), AllOf(HasSubstr("K2_SetTimer in 1 node"),
                                              HasSubstr("USpringArmComponent, attach_to: Gun"),
                                              Not(HasSubstr("Unused"))));
    }
}

TEST_F(Packages, AClassInPlayWithUnresolvedCodeIsAWarningUntilItIsAllowed) {
    const auto lint = [&](std::string_view rest) {
        box.write("a.yaml", fmt::format("{{include: c.yaml, frames: 1, {}}}", rest));
        return box.run("ticksim scan Game -o c.yaml && ticksim lint a.yaml --strict").exit;
    };
    EXPECT_EQ(lint("actors: [{name: T, class: ATurret}]"), 0);
    EXPECT_EQ(lint("actors: [{name: T, class: BP_Turret}]"), 1);
    EXPECT_EQ(lint("events: [{frame: 1, do: spawn, class: BP_Turret}]"), 1);
    EXPECT_EQ(
        lint("actors: [{name: T, class: BP_Turret}], allow: {code: unresolved-code, names: T}"), 0);
}

TEST_F(Packages, BlueprintsOfOneNameGoByTheirFolders) {
    box.write("Game/Content/Live/BP_Door.uasset",
              plain_blueprint("BP_Door", "/Script/Engine.Pawn"));
    box.write("Game/Content/Old/BP_Door.uasset",
              plain_blueprint("BP_Door", "/Script/Engine.Actor"));
    box.write("Game/Content/BP_Gate.uasset",
              plain_blueprint("BP_Gate", "/Game/Old/BP_Door.BP_Door_C"));
    box.write("Game/Content/UI/HUD.uasset", plain_blueprint("HUD", "/Script/Engine.Actor"));
    box.write("Game/Saved/Autosaves/BP_Gate.uasset", "An autosave is not read.");
    expect_to_hold(
        "[{name: A, class: Live/BP_Door}, {name: B, class: BP_Gate}, {name: C, class: UI/HUD}]",
        "[{tick: A, count: 60}, {tick: B, count: 0}, {tick: C, count: 0}]");
    EXPECT_EQ(box.run("ticksim scan Game --check c.yaml").exit, 0);
}

TEST_F(Packages, ABadOneIsNamedWithItsCauseAndFailsTheCheck) {
    const std::string good = turret_blueprint({});
    for (const auto& [bytes, cause] : std::map<std::string, std::string>{
             {SyntheticPackage().bytes(0x80000000), "cooked"},
             {SyntheticPackage({0, 0}).bytes(), "cooked"},
             {SyntheticPackage({522, 1019}).bytes(), "too new"},
             {good.substr(0, good.size() - 1), "cut short"},
             {"", "cut short"},
             {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
             {"Some notes, by mistake.", "no package"}}) {
        box.write("Game/Content/Bad.uasset", bytes);
        box.write("Game/Content/Bad.umap", bytes);
        const auto names_it = AllOf(HasSubstr("Content/Bad."), HasSubstr(cause));
        const Result scanned = box.run("ticksim scan Game -o c.yaml");
        EXPECT_EQ(scanned.exit, 0);
        EXPECT_THAT(scanned.err, names_it);
        EXPECT_EQ(box.run("ticksim scan Game --check c.yaml").exit, 2);
        const Result imported = box.run("ticksim import Game/Content/Bad.umap -o level.yaml");
        EXPECT_EQ(imported.exit, 2);
        EXPECT_THAT(imported.err, names_it);
        EXPECT_FALSE(box.has("level.yaml"));
    }
}

std::string town_level() {
    SyntheticPackage p({522, 1013});
    const PackageIndex world = p.add({"Town", p.engine("World")});
    const PackageIndex level = p.add({"PersistentLevel", p.engine("Level"), world});
    p.add({"Model", p.engine("Model"), level});
    p.add({"Cellar", p.engine("LevelStreamingDynamic"), world});
    const auto place = [&](const std::string& name, PackageIndex type, std::string_view label) {
        return p.add({name, type, level, p.text("ActorLabel", label)});
    };
    const PackageIndex turret = p.import("/Game/BP_Turret.BP_Turret_C");
    const PackageIndex gun =
        p.add({"GunMesh", p.engine("SkeletalMeshComponent"), place("T0", turret, "Gate.Turret"),
               p.members("PrimaryComponentTick", "ActorComponentTickFunction",
                         p.word("TickGroup", "TG_PostUpdateWork"))});
    p.add({"Arm", p.engine("SpringArmComponent"), place("R0", p.engine("StaticMeshActor"), "Crane"),
           p.word("CreationMethod", "EComponentCreationMethod::Instance") +
               p.object("AttachParent", gun)});
    place("R1", p.engine("StaticMeshActor"), "Rock");
    place("F0", p.import("/Script/Fog.FogActor"), "Fog");
    return p.bytes();
}

std::string external_turret(std::string_view map) {
    SyntheticPackage p({522, 1013});
    p.add({"T1", p.import("/Game/BP_Turret.BP_Turret_C"),
           p.import(fmt::format("/Game/Maps/{0}.{0}.PersistentLevel", map)),
           p.text("ActorLabel", "Gate.Turret") + p.number("InitialLifeSpan", 0.5F)});
    return p.bytes();
}

TEST_F(Packages, TheIncludedFileMayHaveAnyName) {
    box.write("Game/Content/Maps/Town.umap", town_level());
    const Result result = box.run(R"(ticksim scan Game -o level.yaml &&
        ticksim import Game/Content/Maps/Town.umap --include level.yaml -o town.yaml &&
        ticksim import Game/Content/Maps/Town.umap --include level.yaml | cmp - town.yaml)");
    EXPECT_EQ(result.exit, 0) << result.err;
}

TEST_F(Packages, ALevelBecomesAScenarioOfItsTickingActors) {
    box.write("Game/Content/Maps/Town.umap", town_level());
    box.write("Game/Content/__ExternalActors__/Maps/Town/A/B.uasset", external_turret("Town"));
    box.write("Game/Content/__ExternalActors__/Maps/Town/Inn/A/B.uasset", external_turret("Inn"));
    const Result result = box.run(R"(ticksim scan Game -o c.yaml && mkdir new &&
        ticksim import Game/Content/Maps/Town.umap --include c.yaml -o new/town.yaml &&
        echo 'expect:
          - {tick: Gate_Turret, count: 60}
          - {tick: Gate_Turret~2, count: {min: 30, max: 31}}
          - {tick: Gate_Turret.Gun, group: PostUpdateWork}
          - {tick: Gate_Turret~2.Gun, group: PrePhysics}
          - {order: [Gate_Turret.Gun, Crane.Arm]}' >>new/town.yaml &&
        ticksim run new/town.yaml -o town.json)");
    EXPECT_EQ(result.exit, 0) << result.err;
    EXPECT_THAT(result.err,
                HasSubstr("imported 3 actors; left out 1 that can never tick, 1 of unknown classes "
                          "(FogActor) and 1 streamed sublevel"));
}

}  // namespace
}  // namespace ticksim::test
