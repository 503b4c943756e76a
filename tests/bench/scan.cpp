// The real program's `scan` on a million lines of synthetic C++. Figures are seconds on the wall.
#include "sim/base/text.hpp"
#include "tests/bench/measure.hpp"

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

}  // namespace
}  // namespace ticksim::bench
