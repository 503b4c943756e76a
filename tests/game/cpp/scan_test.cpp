// What the code means: settings, components, prerequisites and base classes.
#include "tests/game/cpp/scan_fixture.hpp"

namespace ticksim::test {
namespace {

using scan::NoteKind;

std::string hero_with(std::string_view settings) {
    return fmt::format("{}, {}", kPlainHero, settings);
}

TEST(Scan, ReadsEachFieldAndSetter) {
    const std::map<std::string_view, std::string_view> cases{
        {"PrimaryActorTick.bStartWithTickEnabled = 0;", "start_enabled=false"},
        {"this->PrimaryActorTick.TickGroup = ETickingGroup::TG_PostUpdateWork;",
         "group=PostUpdateWork"},
        {"AActor::SetTickGroup(TG_PostPhysics);", "group=PostPhysics"},
        {"PrimaryActorTick.EndTickGroup = TG_PostPhysics;", "end_group=PostPhysics"},
        {"SetActorTickInterval(.25f);", "interval=0.25"},
        {"PrimaryActorTick.bHighPriority = PrimaryActorTick.bTickEvenWhenPaused = true;",
         "when_paused=true, high_priority=true"},
        {"auto& Tick = PrimaryActorTick; Tick.bAllowTickOnDedicatedServer = false;",
         "on_dedicated_server=false"},
        {"SetActorTickInterval(1); SetActorTickInterval(2);", "interval=2"},
    };
    for (const auto& [code, settings] : cases) {
        const Scanned scanned = scan_hero(code);
        EXPECT_EQ(scanned.settings("AHero"), hero_with(settings)) << code;
        EXPECT_THAT(scanned.notes(), IsEmpty()) << code;
    }
}

TEST(Scan, ComputesAsCppDoes) {
    const auto interval = [](std::string_view expression) {
        const Simulation run =
            scan_hero(fmt::format("const float Rate = 4; SetActorTickInterval({});", expression))
                .run("class: AHero");
        return run.scenario.ticks[ObjectId{}].settings.interval.value;
    };
    EXPECT_EQ(interval("1.f/30.f"), 1.F / 30.F);
    EXPECT_EQ(interval("1 / 30"), 0.F);
    EXPECT_EQ(interval("1 / Rate"), 0.25F);
    EXPECT_EQ(interval("2 * (1 + -0.5) - 1'000e-4F"), static_cast<float>(1.0 - 0.1F));
    EXPECT_EQ(interval("-1.f"), 0.F);
}

TEST(Scan, ListsWhatItCannotResolveAndAppliesNoneOfIt) {
    for (const char* code :
         {"SetActorTickInterval(1); SetActorTickInterval(Rate * 2);",
          "SetActorTickInterval(1 / 0);",
          "float Rate = 1; Change(Rate); SetActorTickInterval(Rate);",
          "SetTickGroup(bLate ? TG_PostPhysics : TG_PrePhysics);", "SetTickGroup(TG_NewlySpawned);",
          "PrimaryActorTick.TickInterval += 1;", "Later([this] { SetActorTickInterval(1); });",
          "Configure(PrimaryActorTick);", "PrimaryActorTick.bRunOnAnyThread = true;",
          "LateTick.bCanEverTick = true;", "AddTickPrerequisiteActor(GetOwner());",
          "if (bSlow) SetActorTickInterval(1);",
          "if (bSlow) Foo(); else { SetActorTickInterval(1); }",
          "if (GetMesh() && HasAuthority()) { SetActorTickInterval(1); }",
          "if (!GetMesh()) SetActorTickInterval(1);",
          "if (IsTemplate()) { return; } SetActorTickInterval(1);",
          "for (auto* A : All) SetActorTickInterval(1);",
          "switch (Mode) { case EMode::A: SetActorTickInterval(1); }"}) {
        const Scanned scanned = scan_hero(code);
        EXPECT_EQ(scanned.settings("AHero"), kPlainHero) << code;
        EXPECT_THAT(scanned.notes(), ElementsAre(StartsWith("2: "))) << code;
    }
}

TEST(Scan, ReadingATickSettingIsNotWorthANote) {
    EXPECT_THAT(scan_hero("", R"(void AHero::Think() {
        if (PrimaryActorTick.bCanEverTick && PrimaryActorTick.TickInterval == 0) { TickInterval = 1; }
        Sound->Activate(); Gun->AttachToComponent(GetMesh(), Rules); })")
                    .notes(),
                IsEmpty());
}

TEST(Scan, ANullCheckHidesNothing) {
    for (const std::string_view start :
         {"if (GetMesh())", "if (IsValid(GetMesh()) && nullptr != GetCharacterMovement())",
          "if (ensureMsgf(GetMesh() != nullptr, TEXT(\"?\")))", "if (auto* M = GetMesh())",
          "if (auto* M{GetMesh()}; ::IsValid(M))", "if (!GetMesh()) { return; }",
          "if (GetMesh() == nullptr || !IsValid(this)) return;", "if (!GetMesh()) Log(); else",
          "if (bOther) Log();", "for (;;) Log();", "do { Log(); } while (bOther);"}) {
        const Scanned scanned = scan_hero(
            "",
            fmt::format("void AHero::BeginPlay() {{ {} AddTickPrerequisiteComponent(GetMesh()); }}",
                        start));
        EXPECT_EQ(scanned.settings("AHero"), hero_with("->self.Mesh")) << start;
        EXPECT_THAT(scanned.notes(), IsEmpty()) << start;
    }
}

TEST(Scan, APointerThatTheEditorMayFillIsACondition) {
    const Scanned scanned = scan_hero(
        "Target = nullptr;",
        "void AHero::BeginPlay() { if (!Target) AddTickPrerequisiteComponent(GetMesh()); }");
    EXPECT_EQ(scanned.settings("AHero"), kPlainHero);
    EXPECT_THAT(scanned.notes(), SizeIs(1));
}

TEST(Scan, NamesAComponentAfterItsMember) {
    const Scanned scanned(R"(
        class ACrate : public AActor {
            ACrate(const FObjectInitializer& Init) : Super(Init), First(CreateDefaultSubobject<UAudioComponent>("1")) {
                RootComponent = Body = Init.CreateDefaultSubobject<UStaticMeshComponent>(this, TEXT("2"));
                auto* Local = CreateOptionalDefaultSubobject<UCameraComponent>(TEXT("3"));
                Local->SetupAttachment(RootComponent, TEXT("Socket"));
                this->Lens = Local;
                Parts.Add(CreateDefaultSubobject<USceneComponent>(TEXT("Left.Wing")));
                SetRootComponent(Top = CreateDefaultSubobject<USceneComponent>(TopName));
                Body.Get()->SetupAttachment(GetRootComponent());
                Stats = CreateDefaultSubobject<UHealthSet>(TEXT("no component"));
                Data = CreateDefaultSubobject<UComponentData>(TEXT("nor is this"));
            }
        };
        class UComponentData : public UObject {};)");
    std::vector<std::string> names;
    for (const scan::ScannedObject& component : scanned.project.classes.at(0).components) {
        names.push_back(component.name);
    }
    EXPECT_THAT(names, ElementsAre("First", "Body", "Lens", "Left_Wing", "Top"));
    EXPECT_EQ(scanned.settings("ACrate.Lens"),
              "object_name=3, class=UCameraComponent, attach_to=Body");
    EXPECT_EQ(scanned.settings("ACrate.Body"),
              "object_name=2, class=UStaticMeshComponent, attach_to=Top");
    EXPECT_THAT(scanned.notes(), IsEmpty());
    EXPECT_THAT(scanned.run("class: ACrate").order(1), IsEmpty());
}

TEST(Scan, AMemberDoesNotReplaceTheEnginesComponentOfItsName) {
    const Scanned scanned =
        scan_hero("Movement = CreateDefaultSubobject<URotatingMovementComponent>(\"Spin\");");
    EXPECT_THAT(scanned.run("class: AHero").order(1),
                AllOf(Contains("X.Movement"), Contains(StartsWith("X.Movement_"))));
    EXPECT_THAT(scanned.notes(NoteKind::Assumed), ElementsAre(HasSubstr("'Movement' is taken")));
}

TEST(Scan, FollowsLocalsAndGetters) {
    const Scanned scanned = scan_hero(R"(
        Boom = CreateDefaultSubobject<USpringArmComponent>("Boom");
        { USceneComponent* const Boom = GetMesh(); Boom->SetComponentTickInterval(1); }
        Boom->SetComponentTickInterval(2);
        GetMyMovement()->bTickBeforeOwner = false;
        static_cast<UFoo*>(GetBoom())->bAutoActivate = false;)",
                                      R"(
        UFoo* AHero::GetMyMovement() const { return CastChecked<UFoo>(GetCharacterMovement()); }
        UFoo* AHero::GetBoom() const { return Boom.Get(); })");
    EXPECT_EQ(scanned.settings("AHero.Mesh"), "interval=1");
    EXPECT_EQ(scanned.settings("AHero.Boom"),
              "class=USpringArmComponent, auto_activate=false, interval=2");
    EXPECT_EQ(scanned.settings("AHero.Movement"), "tick_before_owner=false");
}

TEST(Scan, ASettingDoesNotTurnOnAComponentThatNeverTicks) {
    const Scanned scanned = scan_hero(R"(
        Hat = CreateDefaultSubobject<UStaticMeshComponent>("Hat");
        Hat->SetTickGroup(TG_PostPhysics);
        GetCapsuleComponent()->SetComponentTickInterval(1);)");
    EXPECT_THAT(scanned.run("class: AHero").order(1), SizeIs(3));
}

TEST(Scan, ExtendingAScannedClassDoesNotTurnItsTickOn) {
    EXPECT_THAT(Scanned("class ARock : public AActor {};")
                    .run("class: ARock, tick: {interval: 1}")
                    .order(1),
                IsEmpty());
}

constexpr std::string_view kSubobjects = R"(
    class ULateMove : public UCharacterMovementComponent { ULateMove() { SetTickGroup(TG_PostPhysics); } };
    class UIdle : public UActorComponent {};
    class UBusy : public UIdle { UBusy() { PrimaryComponentTick.bCanEverTick = true; } };
    class ABase : public ACharacter { static FName BrainName; };
    FName ABase::BrainName(TEXT("TheBrain"));
    ABase::ABase() { Brain = CreateDefaultSubobject<UIdle>(BrainName); Brain->SetTickGroup(TG_PostUpdateWork); }
    class AGhost : public ABase {};
    AGhost::AGhost(const FObjectInitializer& Init)
        : Super(Init.DoNotCreateDefaultSubobject(ACharacter::MeshComponentName)
                    .SetDefaultSubobjectClass<ULateMove>(ACharacter::CharacterMovementComponentName)
                    .SetDefaultSubobjectClass(TEXT("TheBrain"), UBusy::StaticClass())) {
        if (GetMesh()) { GetMesh()->SetComponentTickInterval(1); }
    })";

TEST(Scan, ReplacesAndDropsInheritedComponents) {
    const Scanned scanned(kSubobjects);
    EXPECT_THAT(scanned.run("class: ABase").order(1), SizeIs(3));
    const Simulation ghost = scanned.run("class: AGhost");
    EXPECT_THAT(ghost.order(1), ElementsAre("X.Movement", "X", "X.Brain"));
    EXPECT_EQ(ghost.tick("X.Movement", 1).step, Step::PostPhysics);
    EXPECT_EQ(ghost.tick("X.Brain", 1).step, Step::PostUpdateWork);
    EXPECT_THAT(scanned.notes(), IsEmpty());
}

TEST(Scan, ASubclassMayDropWhatItsBaseHasDropped) {
    const Scanned scanned(std::string(kSubobjects) + R"(class AWisp : public AGhost {
        AWisp(const FObjectInitializer& I) : Super(I.DoNotCreateDefaultSubobject(MeshComponentName)) {} };)");
    EXPECT_THAT(scanned.run("class: AWisp").order(1), ElementsAre("X.Movement", "X", "X.Brain"));
}

TEST(Scan, ADroppedComponentMayHaveBeenNamedByOthers) {
    const Scanned scanned = scan_hero(R"(
        Boom = CreateDefaultSubobject<USpringArmComponent>("Boom");
        Boom->SetupAttachment(GetMesh());
        AddTickPrerequisiteComponent(GetMesh());)",
                                      R"(class AGhost : public AHero {
        AGhost(const FObjectInitializer& I) : Super(I.DoNotCreateDefaultSubobject(MeshComponentName)) {} };)");
    EXPECT_THAT(scanned.run("class: AGhost").order(1), ElementsAre("X.Movement", "X", "X.Boom"));
}

TEST(Scan, ReadsWhatAProjectileMoves) {
    const Scanned scanned(R"(class AShot : public AActor { AShot() {
        Ball = CreateDefaultSubobject<UStaticMeshComponent>("Ball");
        Flight = CreateDefaultSubobject<UProjectileMovementComponent>("Flight");
        Flight->UpdatedComponent = Ball; } };)");
    EXPECT_EQ(scanned.settings("AShot.Flight"), "class=UProjectileMovementComponent, moves=Ball");
    EXPECT_THAT(scanned.run("class: AShot").order(1), ElementsAre("X.Flight"));
}

TEST(Scan, ReadsPrerequisitesInTheSetUpHooksAndNowhereElse) {
    const Scanned scanned = scan_hero("", R"(
        void AHero::RegisterActorTickFunctions(bool bRegister) {
            if (bRegister) GetMesh()->PrimaryComponentTick.AddPrerequisite(this, PrimaryActorTick);
        }
        void AHero::BeginPlay() {
            AddTickPrerequisiteComponent(GetMesh());
            RemoveTickPrerequisiteComponent(GetMesh());
            PrimaryActorTick.bStartWithTickEnabled = false;
        }
        void AHero::Jump() { AddTickPrerequisiteComponent(GetMesh()); }
        void UHelper::Slow(AActor* Actor) { Actor->SetActorTickInterval(1); })");
    EXPECT_EQ(scanned.settings("AHero"), kPlainHero);
    EXPECT_EQ(scanned.settings("AHero.Mesh"), "->self");
    EXPECT_THAT(scanned.notes(),
                ElementsAre(HasSubstr("in AHero::BeginPlay: PrimaryActorTick"),
                            HasSubstr("in AHero::Jump"), HasSubstr("in UHelper::Slow")));
}

TEST(Scan, APrerequisiteAddedBeforeBothCanTickIsNoGuarantee) {
    const Scanned scanned(R"(class AEarly : public AActor { AEarly() {
        Boom = CreateDefaultSubobject<USpringArmComponent>("Boom");
        AddTickPrerequisiteComponent(Boom);
        PrimaryActorTick.bCanEverTick = true; } };)");
    EXPECT_THAT(scanned.run("class: AEarly").order(1), ElementsAre("X", "X.Boom"));
    EXPECT_THAT(scanned.notes(), ElementsAre(StartsWith("3: the engine drops this")));
}

constexpr std::string_view kComponentEdges = R"(
    class UWarp : public UActorComponent {
        UWarp() { PrimaryComponentTick.bCanEverTick = true; SetTickGroup(TG_PrePhysics); }
        void OnRegister() override { Character = Cast<ACharacter>(GetOwner()); }
        void BeginPlay() override {
            if (!Character.IsValid()) return;
            AddTickPrerequisiteComponent(Character->GetMesh());
            GetOwner()->AddTickPrerequisiteComponent(this);
        }
    };)";

TEST(Scan, AComponentOrdersItselfAmongItsOwnerAndSiblings) {
    const Scanned scanned =
        scan_hero("Warp = CreateDefaultSubobject<UWarp>(\"W\");", kComponentEdges);
    EXPECT_THAT(scanned.run("class: AHero").order(1),
                ElementsAre("X.Movement", "X.Mesh", "X.Warp", "X"));
    EXPECT_THAT(scanned.notes(), ElementsAre(HasSubstr("only in the scanned actors")));
}

TEST(Scan, AnOwnerWithoutThatSiblingStillLoads) {
    const Scanned scanned(
        fmt::format("{} class ABox : public APawn {{ ABox() {{ W = "
                    "CreateDefaultSubobject<UWarp>(\"W\"); }} }};",
                    kComponentEdges));
    EXPECT_THAT(scanned.run("class: ABox").order(1), ElementsAre("X.W", "X"));
    EXPECT_THAT(scanned.notes(), Contains(HasSubstr("ABox has no component of that name")));
}

TEST(Scan, SaysWhatItTakesAnUnknownClassFor) {
    const Scanned scanned(R"(
        UCLASS() class ACar : public AHoverPawn { void Tick(float) override; };
        ACar::ACar() { Smoke = CreateDefaultSubobject<UPopcornComponent>("S"); }
        UCLASS() class UEngine : public UFMODAudioComponent {};)");
    EXPECT_EQ(scanned.settings("ACar"), "extends=Actor, can_ever_tick=false");
    EXPECT_EQ(scanned.settings("ACar.Smoke"), "object_name=S, class=ActorComponent");
    EXPECT_EQ(scanned.settings("UEngine"), "extends=ActorComponent, can_ever_tick=false");
    EXPECT_THAT(scanned.notes(NoteKind::Assumed),
                ElementsAre(HasSubstr("AHoverPawn"), HasSubstr("UPopcornComponent"),
                            HasSubstr("UFMODAudioComponent")));
    // The base may well let it tick.
    EXPECT_THAT(scanned.notes(NoteKind::Warning), IsEmpty());
    EXPECT_THAT(scanned.notes(), ElementsAre(HasSubstr("it overrides Tick")));
}

TEST(Scan, WarnsOfATickThatCanNeverRun) {
    const Scanned scanned(R"(class ALamp : public AActor { void Tick(float) override; };
        class UGlow : public USceneComponent { void TickComponent(float, ELevelTick, F*) override {} };
        class AOff : public APawn { AOff() { PrimaryActorTick.bCanEverTick = false; } void Tick(float); };
        class AFine : public APawn { void Tick(float) override; };
        class ABoth : public AActor, public FTickableGameObject { void Tick(float) override; };
        UCLASS(Abstract) class ABase : public AActor { void Tick(float) override; };
        class AOn : public ABase { AOn() { PrimaryActorTick.bCanEverTick = true; } };)");
    EXPECT_THAT(scanned.notes(NoteKind::Warning),
                ElementsAre(StartsWith("1: ALamp overrides Tick but can never tick"),
                            StartsWith("3: AOff"), StartsWith("2: UGlow overrides TickComponent")));
}

TEST(Scan, LeavesOutEditorOnlyClassesAndComponents) {
    const Scanned scanned = scan_hero(R"(
        Arrow = CreateEditorOnlyDefaultSubobject<UArrowComponent>("Arrow");
        if (Arrow) Arrow->SetComponentTickInterval(1);)",
                                      "#if WITH_EDITOR\nclass AGizmo : public AActor {};\n#endif");
    EXPECT_THAT(scanned.names(), ElementsAre("AHero"));
    EXPECT_THAT(scanned.project.classes[0].components, IsEmpty());
    EXPECT_THAT(scanned.notes(NoteKind::EditorOnly),
                ElementsAre(StartsWith("3: "), StartsWith("4: "), HasSubstr("the class AGizmo")));
}

TEST(Scan, OfTwoClassesOfOneNameItReadsOneAndWarns) {
    const std::string header = "UCLASS() class ADoor : public APawn {};";
    const Scanned scanned({{"A/Public/Door.h", header},
                           {"A/Private/Door.cpp", "ADoor::ADoor() { SetActorTickInterval(1); }"},
                           {"B/Public/Door.h", header},
                           {"B/Private/Door.cpp", "ADoor::ADoor() { SetActorTickInterval(2); }"}},
                          0);
    EXPECT_EQ(scanned.settings("ADoor"), "extends=APawn, can_ever_tick=true, interval=1");
    EXPECT_THAT(scanned.yaml, HasSubstr("# Warning (B/Public/Door.h:1): this is a second class"));
}

TEST(Scan, BasesInARingAreLeftOut) {
    const Scanned scanned("class AA : public AB {}; class AB : public AA {};");
    EXPECT_THAT(scanned.names(), IsEmpty());
    EXPECT_THAT(scanned.notes(NoteKind::Warning), SizeIs(2));
}

}  // namespace
}  // namespace ticksim::test
