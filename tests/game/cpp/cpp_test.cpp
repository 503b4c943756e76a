// How C++ is written: tokens, the preprocessor and declarations.
#include "tests/game/cpp/scan_fixture.hpp"

namespace ticksim::test {
namespace {

using scan::NoteKind;

constexpr std::string_view kLate = "PrimaryActorTick.TickGroup = TG_PostPhysics;";

std::string late_hero() { return fmt::format("{}, group=PostPhysics", kPlainHero); }

TEST(ScanCpp, CommentsAndStringsHideCodeAndNothingAfterThem) {
    for (const std::string_view noise : {
             "// bCanEverTick = false; }",
             "/* PrimaryActorTick.bCanEverTick = false;\n } */",
             "// goes on \\\n PrimaryActorTick.bCanEverTick = false;",
             "// \x95\x5C",  // One character of Shift JIS.
             "/* caf\xE9 */",
             R"x(Log(TEXT("\" } PrimaryActorTick.bCanEverTick = false; //"));)x",
             "Log(LR\"tag( )\" } \n #if 0 \n /* )tag\");",
             R"(char Quote = '"', Brace = '}', Slash = '\\';)",
             "int Big = 1'000; int Mask = 0xFF'FF;",
             "#if 0\n don't { \n#endif",
             "#pragma region Tick's }",
             "UE_LOG(LogTemp, Log, TEXT(\"no semicolon\"))",
             "PRAGMA_DISABLE_DEPRECATION_WARNINGS",
         }) {
        const Scanned scanned = scan_hero(fmt::format("{}\n{}", noise, kLate));
        EXPECT_EQ(scanned.settings("AHero"), late_hero()) << noise;
        EXPECT_THAT(scanned.notes(), IsEmpty()) << noise;
    }
}

TEST(ScanCpp, EveryEncodingAndLineEndGivesTheSameFile) {
    const std::string clean = fmt::format(
        "class AHero : public APawn {{ // x\nAHero() {{\n{}\nSetTickGroup(G);\n}} }};\n", kLate);
    std::string crlf;
    std::string cr;
    std::string utf16 = "\xFF\xFE";
    for (const char c : clean) {
        crlf += c == '\n' ? "\r\n" : std::string(1, c);
        cr += c == '\n' ? '\r' : c;
        utf16 += {c, '\0'};
    }
    ASSERT_THAT(Scanned(clean).notes(), ElementsAre(StartsWith("4: a computed value")));
    for (const std::string& saved : {"\xEF\xBB\xBF" + crlf, cr, utf16}) {
        EXPECT_EQ(Scanned(saved).yaml, Scanned(clean).yaml);
    }
}

TEST(ScanCpp, ReadsTheBranchThatTheGameIsBuiltWith) {
    constexpr std::string_view kOff = "PrimaryActorTick.bCanEverTick = false;";
    for (const std::string_view editor :
         {"#if WITH_EDITOR", "# if WITH_EDITORONLY_DATA && FOO", "#if (WITH_EDITOR == 1)",
          "#if defined(WITH_EDITOR) && \\\n WITH_EDITOR", "#ifdef WITH_EDITOR"}) {
        const Scanned scanned =
            scan_hero(fmt::format("{}\n{}\n#else\n{}\n#endif", editor, kOff, kLate));
        EXPECT_EQ(scanned.settings("AHero"), late_hero()) << editor;
        EXPECT_THAT(scanned.notes(NoteKind::EditorOnly), ElementsAre(HasSubstr("bCanEverTick")));
        EXPECT_THAT(scanned.notes(), IsEmpty());
    }
    const Scanned nested = scan_hero(fmt::format(
        "#if 0\n#if 1\n{0}\n#endif\n#elif !WITH_EDITOR\n{1}\n#else\n{0}\n#endif", kOff, kLate));
    EXPECT_EQ(nested.settings("AHero"), late_hero());
    EXPECT_THAT(nested.notes(NoteKind::EditorOnly), ElementsAre(StartsWith("9: ")));
}

TEST(ScanCpp, AnIfThatItCannotDecideIsUnresolved) {
    const Scanned scanned = scan_hero(
        fmt::format("#if !UE_BUILD_SHIPPING\n{}\n#else\nSetActorTickInterval(1);\n#endif", kLate));
    EXPECT_EQ(scanned.settings("AHero"), kPlainHero);
    EXPECT_THAT(scanned.notes(), ElementsAre(StartsWith("3: under a condition"),
                                             StartsWith("5: under a condition")));
}

TEST(ScanCpp, AnIncludeGuardIsNoCondition) {
    const Scanned scanned(fmt::format(
        "#ifndef HERO_H\n#define HERO_H\nclass AHero : public ACharacter {{\nAHero() {{ {} }}\n"
        "UPROPERTY() UAudioComponent* Voice = CreateDefaultSubobject<UAudioComponent>(\"V\");\n"
        "}};\n#endif",
        kLate));
    EXPECT_EQ(scanned.settings("AHero"), late_hero());
    EXPECT_EQ(scanned.settings("AHero.Voice"), "object_name=V, class=UAudioComponent");
}

TEST(ScanCpp, BranchesThatEachOpenABraceDoNotSwallowWhatFollows) {
    const Scanned scanned = scan_hero(
        fmt::format("#if UE5\nif (A) {{\n#else\nif (B) {{ SetTickGroup(G);\n#endif\n}}\n{}", kLate),
        "class ANext : public AActor {};");
    EXPECT_THAT(scanned.names(), ElementsAre("AHero", "ANext"));
    EXPECT_EQ(scanned.settings("AHero"), late_hero());
    EXPECT_THAT(scanned.notes(), ElementsAre(HasSubstr("SetTickGroup(G)")));
}

TEST(ScanCpp, TickCodeInAMacroIsListed) {
    EXPECT_THAT(
        scan_hero("TICKS();", "#define TICKS() \\\n PrimaryActorTick.bCanEverTick = true").notes(),
        ElementsAre(StartsWith("5: in a macro")));
}

TEST(ScanCpp, FindsClassesHoweverTheyAreDeclared) {
    const Scanned scanned(R"(
        class AForward;
        enum class AnEnum : uint8 { A };
        DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FOnHit, class AActor*, Who)
        template <class T = AActor> class TPool : public TArray<T> { class AActor* Get() { return 0; } };
        UINTERFACE() class UDamageable : public UInterface { GENERATED_BODY() };
        class Arena : public Allocator {};
        class ASTNode {}; class ASTLeaf : public ASTNode {};
        UCLASS() class UAnim : public UAnimInstance {};
        namespace Game::Inner {
        UCLASS(meta = (Tip = "class ANot : public AActor {"))
        class UE_DEPRECATED(5.1, "old") GAME_API ANPC final : public IFoo, public ::APawn
        {
            GENERATED_UCLASS_BODY()
            PRAGMA_DISABLE_DEPRECATION_WARNINGS
        public:
            friend class AFriend;
            struct FInner { void Tick(float); };
            bool operator==(const ANPC&) const { return true; }
            TFunction<void(int)> Make() const { return {}; }
            virtual void SetActorTickEnabled(bool bEnabled) override;
            uint8 bAutoActivate : 1;
            explicit ANPC() : Count{1}, Other(2) { InitialLifeSpan = 3; }
        };
        }
        class AChild : public Game::Inner::ANPC {};
        Game::AChild::AChild() { SetTickableWhenPaused(true); }
        AChild::~AChild() {})");
    EXPECT_THAT(scanned.names(), ElementsAre("AChild", "ANPC"));
    EXPECT_EQ(scanned.settings("ANPC"), "extends=APawn, life_span=3, can_ever_tick=true");
    EXPECT_EQ(scanned.settings("AChild"), "extends=ANPC, can_ever_tick=true, when_paused=true");
    EXPECT_THAT(scanned.notes(), IsEmpty());
}

TEST(ScanCpp, BrokenCodeCostsOnlyItsOwnFunction) {
    const std::string good = fmt::format(
        "\nUCLASS() class AHero : public ACharacter {{}};\nAHero::AHero() {{ {} }}", kLate);
    for (const std::string_view broken :
         {"void F() { if (x) { ", "void F() { Call(a, ; }", "}}})", "const char* S = \"open",
          "class ABroken : public", "#endif\n#else", "template <class"}) {
        EXPECT_EQ(Scanned(std::string(broken) + good).settings("AHero"), late_hero()) << broken;
    }
    EXPECT_THAT(Scanned("\nvoid F() {" + good).notes(NoteKind::Warning),
                ElementsAre(StartsWith("2: this brace is never closed")));
}

TEST(ScanCpp, DeepNestingNeedsNoStack) {
    constexpr std::size_t kDepth = 20'000;
    const std::string opened(kDepth, '(');
    const std::string closed(kDepth, ')');
    const Scanned scanned =
        scan_hero(fmt::format("{0} if ({1}this{2}) SetActorTickInterval({1}2{2}); {3}",
                              std::string(kDepth, '{'), opened, closed, std::string(kDepth, '}')));
    EXPECT_EQ(scanned.settings("AHero"), fmt::format("{}, interval=2", kPlainHero));
}

}  // namespace
}  // namespace ticksim::test
