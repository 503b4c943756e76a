// What the start-up hooks and their helpers do, and what is only listed.
#include "tests/game/cpp/scan_fixture.hpp"

namespace ticksim::test {
namespace {

using testing::EndsWith;

constexpr std::string_view kSleeper = R"(
    class ABase : public ACharacter {
        ABase() { Boom = CreateDefaultSubobject<USpringArmComponent>("Boom");
                  Boom->AddTickPrerequisiteActor(this); }
        void BeginPlay() override {
            Super::BeginPlay();
            SetTickGroup(TG_PostUpdateWork);
            GetMesh()->SetComponentTickEnabled(false);
            Boom->AddTickPrerequisiteComponent(GetCharacterMovement());
        }
    };)";

Scanned scan_subclass(std::string_view members) {
    return Scanned(fmt::format("{} class AKid : public ABase {{ {} }};", kSleeper, members));
}

TEST(ScanHooks, ABasesBeginPlayComesAfterASubclasssConstructor) {
    const Simulation run = scan_subclass(R"(AKid() { SetTickGroup(TG_PostPhysics);
        GetMesh()->PrimaryComponentTick.bStartWithTickEnabled = true; })")
                               .run("class: AKid");
    EXPECT_EQ(run.tick("X", 1).step, Step::PostUpdateWork);
    EXPECT_THAT(run.frames_of("X.Mesh"), IsEmpty());
}

TEST(ScanHooks, WhatComesLastWinsAroundTheCallToSuper) {
    const auto step_with = [](std::string_view body) {
        return scan_subclass(fmt::format("void BeginPlay() override {{ {} }}", body))
            .run("class: AKid")
            .tick("X", 1)
            .step;
    };
    EXPECT_EQ(step_with("Super::BeginPlay(); SetTickGroup(TG_PostPhysics);"), Step::PostPhysics);
    EXPECT_EQ(step_with("SetTickGroup(TG_PostPhysics); ABase::BeginPlay();"), Step::PostUpdateWork);
}

TEST(ScanHooks, AHookThatSkipsItsBaseKeepsOnlyWhatTheConstructorDid) {
    const Scanned scanned = scan_subclass("void BeginPlay() override { ACharacter::BeginPlay(); }");
    const Simulation run = scanned.run("class: AKid");
    EXPECT_EQ(run.tick("X", 1).step, Step::PrePhysics);
    EXPECT_THAT(run.frames_of("X.Mesh"), ElementsAre(1, 2));
    EXPECT_EQ(scanned.settings("AKid.Boom"), "inherit_depends_on=false, ->self");
    EXPECT_THAT(scanned.notes(scan::NoteKind::Warning),
                ElementsAre(HasSubstr("AKid::BeginPlay does not call Super::BeginPlay")));
}

TEST(ScanHooks, ASubclassMayUndoWhatItsBaseDid) {
    const Scanned scanned = scan_subclass(R"(void BeginPlay() override { Super::BeginPlay();
        GetMesh()->SetComponentTickEnabled(true); Boom->RemoveTickPrerequisiteActor(this); })");
    const Simulation run = scanned.run("class: AKid");
    EXPECT_THAT(run.frames_of("X.Mesh"), ElementsAre(1, 2));
    EXPECT_EQ(run.tick("X.Boom", 1).step, Step::PostPhysics);  // It no longer waits for X.
    EXPECT_THAT(scanned.notes(), IsEmpty());
}

TEST(ScanHooks, AComponentsOwnBeginPlayUndoesItsActorsConstructor) {
    const Scanned scanned = scan_hero(
        R"(Eye = CreateDefaultSubobject<UEye>("Eye"); Eye->SetTickGroup(TG_PostPhysics);)",
        R"(class UEye : public USpringArmComponent {
            void BeginPlay() override { Super::BeginPlay(); SetTickGroup(TG_PostUpdateWork); } };)");
    EXPECT_EQ(scanned.run("class: AHero").tick("X.Eye", 1).step, Step::PostUpdateWork);
}

TEST(ScanHooks, AHelperIsReadWithWhatItIsPassed) {
    const Scanned scanned = scan_hero("SetUp();", R"(
        void AHero::SetUp() { this->Slow(GetMesh(), 1 / 4.f); }
        void AHero::Slow(UActorComponent* Part, float Every) { Part->SetComponentTickInterval(Every); })");
    EXPECT_EQ(scanned.settings("AHero.Mesh"), "interval=0.25");
    EXPECT_THAT(scanned.notes(), IsEmpty());
}

TEST(ScanHooks, AHelperThatMayAlsoRunInPlayIsStillListed) {
    for (const std::string_view other :
         {"void AHero::OnHit() { Outer(); }", "void AHero::BeginPlay() { if (bTired) Slow(); }"}) {
        const Scanned scanned = scan_hero("Outer();", fmt::format(R"({}
            void AHero::Outer() {{ Slow(); }}
            void AHero::Slow() {{ SetActorTickInterval(1); }})",
                                                                  other));
        EXPECT_THAT(scanned.settings("AHero"), EndsWith("interval=1"));
        EXPECT_THAT(scanned.notes(), ElementsAre(HasSubstr("in AHero::Slow"))) << other;
    }
}

TEST(ScanHooks, AHelperThatCallsItselfEnds) {
    EXPECT_THAT(
        scan_hero("Spin();", "void AHero::Spin() { SetActorTickInterval(1); Spin(); Spin(); }")
            .settings("AHero"),
        EndsWith("interval=1"));
}

TEST(ScanHooks, AMovementComponentMovesTheRootUnlessItIsToldOtherwise) {
    const auto flight_with = [](std::string_view constructor, std::string_view rest = "") {
        return Scanned(fmt::format(R"(class AHawk : public AActor {{ AHawk() {{
            Fly = CreateDefaultSubobject<URotatingMovementComponent>("Fly");
            Body = CreateDefaultSubobject<USkeletalMeshComponent>("Body");
            Wing = CreateDefaultSubobject<USkeletalMeshComponent>("Wing"); {} }} {} }};)",
                                   constructor, rest))
            .settings("AHawk.Fly");
    };
    EXPECT_THAT(flight_with(""), EndsWith("moves=Body"));
    EXPECT_THAT(flight_with("RootComponent = Wing;"), EndsWith("moves=Wing"));
    EXPECT_THAT(flight_with("Fly->UpdatedComponent = Wing;"), EndsWith("moves=Wing"));
    EXPECT_THAT(flight_with("", "void OnHit() { Fly->SetUpdatedComponent(nullptr); }"),
                EndsWith("moves=Body"));
    for (const char* const told :
         {"Fly->bAutoRegisterUpdatedComponent = false;", "Fly->SetUpdatedComponent(Pick());"}) {
        EXPECT_EQ(flight_with(told), "class=URotatingMovementComponent") << told;
    }
}

TEST(ScanHooks, AFollowerWaitsForItsLeaderPose) {
    EXPECT_THAT(scan_hero(R"(Coat = CreateDefaultSubobject<USkeletalMeshComponent>("Coat");
                             Coat->SetLeaderPoseComponent(GetMesh(), true);)")
                    .settings("AHero.Coat"),
                EndsWith("->self.Mesh"));
}

TEST(ScanHooks, WhatTicksWithoutBeingAnActorIsListed) {
    const Scanned scanned(R"(class FPump : public FTickableGameObject {};
        class UWait : public UAbilityTask { UWait() { bTickingTask = true; } };
        class UChase : public UBTTaskNode { void TickTask(float) override; };)");
    EXPECT_THAT(scanned.notes(),
                ElementsAre(HasSubstr("FPump"), HasSubstr("bTickingTask"), HasSubstr("UChase")));
}

TEST(ScanHooks, EnablingATickThatCanNeverRunIsAWarningUnlessASubclassCan) {
    constexpr std::string_view kLamp =
        "class ALamp : public AActor { void Light() { SetActorTickEnabled(true); } };";
    EXPECT_THAT(Scanned(kLamp).notes(scan::NoteKind::Warning), ElementsAre(HasSubstr("ALamp")));
    EXPECT_THAT(Scanned(fmt::format("{} class AOn : public ALamp {{ AOn() {{ "
                                    "PrimaryActorTick.bCanEverTick = true; }} }};",
                                    kLamp))
                    .notes(scan::NoteKind::Warning),
                IsEmpty());
}

TEST(ScanHooks, AnUnresolvedLineDiffersByItsCodeAndItsConditionButNotItsLayout) {
    const auto differences_to = [](std::string_view edited) {
        const Scanned before = scan_hero("if (bSlow) GetMesh()->SetComponentTickInterval(A + B);");
        return differences_from(SourceText(before.yaml), scan_hero(edited).project).size();
    };
    EXPECT_EQ(differences_to("\n\nif (bSlow)\n{\nGetMesh()\n->SetComponentTickInterval(A+B);\n}"),
              0U);
    EXPECT_EQ(differences_to("if (!bSlow) GetMesh()->SetComponentTickInterval(A + B);"), 2U);
    EXPECT_EQ(differences_to("if (bSlow) GetMesh()->SetComponentTickInterval(A - B);"), 2U);
    EXPECT_EQ(differences_to(""), 1U);
}

}  // namespace
}  // namespace ticksim::test
