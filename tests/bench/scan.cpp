// The real program's `scan` on synthetic C++ and packages. Figures are seconds on the wall.
#include "sim/base/text.hpp"
#include "tests/bench/measure.hpp"
#include "tests/support/synthetic_package.hpp"

namespace ticksim::bench {
namespace {

// Each class has a header of 50 lines and a source of 350.
constexpr int kScannedClasses = 2'500;

std::string header_of_class(int number) {
    std::string text = fmt::format(
        "#pragma once\n#include \"Thing{0}.generated.h\"\n\nUCLASS(Blueprintable)\n"
        "class GAME_API AThing{0} : public ACharacter\n{{\n\tGENERATED_BODY()\npublic:\n"
        "\tvirtual void Tick(float DeltaSeconds) override;\n",
        number);
    for (int member = 0; member < 10; ++member) {
        text += fmt::format(
            "\t/** How far it looks, in centimetres. */\n\tUPROPERTY(EditAnywhere, Category = "
            "\"Sight\")\n\tfloat Range{0} = 100.f;\n\tvoid Think{0}(AActor* Target);\n",
            member);
    }
    return text + "};\n";
}

std::string source_of_class(int number) {
    std::string text = fmt::format(R"(#include "Thing{0}.h"

AThing{0}::AThing{0}()
{{
	PrimaryActorTick.TickInterval = 1.f / 20.f;
	Boom = CreateDefaultSubobject<USpringArmComponent>(TEXT("CameraBoom"));
	Boom->SetupAttachment(GetMesh());
	Boom->AddTickPrerequisiteActor(this);
}}

)",
                                   number);
    for (int function = 0; function < 34; ++function) {
        text += fmt::format(R"(void AThing{0}::Think{1}(AActor* Target)
{{
	// Turn towards the target, unless it is out of range or has gone.
	if (IsValid(Target) && GetDistanceTo(Target) < Range{1})
	{{
		const FVector Direction = Target->GetActorLocation() - GetActorLocation();
		UE_LOG(LogGame, Verbose, TEXT("%s turns by %f"), *GetName(), Direction.Size());
	}}
}}

)",
                            number, function);
    }
    return text;
}

void scan_a_million_lines_beside_grep(benchmark::State& state) {
    const test::Sandbox box;
    for (int number = 0; number < kScannedClasses; ++number) {
        const std::string stem = fmt::format("Source/Part{}/Thing{}", number % 50, number);
        box.write(stem + ".h", header_of_class(number));
        box.write(stem + ".cpp", source_of_class(number));
    }
    compare(state, "goal: 0.1", timed(box, "ticksim scan Source > classes.yaml"),
            timed(box, "grep -r PrimaryActorTick Source > lines.txt"));
}
BENCHMARK(scan_a_million_lines_beside_grep)->Apply(five_rounds);

// One in ten is a Blueprint of 100 nodes. Bulk data fills each up to the same size.
std::string package_of_number(int number) {
    test::SyntheticPackage package({522, 1013});
    const std::string name = fmt::format("Thing{}", number);
    for (int other = 0; other < 15; ++other) {
        package.import(fmt::format("/Game/Art/Other{0}.Other{0}", other));
    }
    if (number % 10 == 0) {
        package.add_blueprint(name, "/Script/Engine.Character");
        const auto type = package.import("/Script/BlueprintGraph.K2Node_CallFunction");
        for (int node = 0; node < 100; ++node) {
            package.add({"Node", type, 0,
                         package.members("FunctionReference", "MemberReference",
                                         package.word("MemberName", "PrintString"))});
        }
    } else {
        package.add({name, package.engine("Texture2D")});
    }
    std::string bytes = package.bytes();
    bytes.resize(400'000'000 / 3'000, 'x');
    return bytes;
}

void scan_3000_packages_beside_cat(benchmark::State& state) {
    const test::Sandbox box;
    for (int number = 0; number < 3'000; ++number) {
        box.write(fmt::format("Content/Part{}/Thing{}.uasset", number % 50, number),
                  package_of_number(number));
    }
    compare(state, "goal: 1", timed(box, "ticksim scan Content > classes.yaml"),
            timed(box, "cat Content/*/* > /dev/null"));
}
BENCHMARK(scan_3000_packages_beside_cat)->Apply(five_rounds);

}  // namespace
}  // namespace ticksim::bench
