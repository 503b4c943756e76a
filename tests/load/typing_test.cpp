// What people type or paste is read, or refused with its true cause.
#include <string>

#include "tests/load/files.hpp"

namespace ticksim::test {
namespace {

TEST(Typing, ATickCopiedFromTheEditorIsRead) {
    const std::string start = "frames: 3\nactors:\n  - name: A\n    PrimaryActorTick: ";
    EXPECT_EQ(
        trace_of(start + "(TickGroup=TG_PostPhysics,bCanEverTick=True,TickInterval=0.020000)"),
        trace_of(start + "{group: PostPhysics, interval: 0.02}"));
}

TEST(Typing, EveryEscapeOfYamlIsRead) {
    EXPECT_EQ(load("frames: 1\nname: \"é\\_b\\Nc\"").name,
              "é\u00A0b\xC2\x85"
              "c");
    EXPECT_THAT(errors_of("frames: 1\nname: \"a\xA0z\""), is_one_error("not UTF-8"));
}

TEST(Typing, ABareNameIsAnActorOrElseASibling) {
    const std::string rig = R"(
        frames: 1
        actors:
          - name: VR
            components: [{name: Body, tick: {depends_on: Camera}}, {name: Camera, tick: true}])";
    const Simulation alone = simulate(rig);
    EXPECT_THAT(alone.order(1), ElementsAre("VR.Camera", "VR.Body"));
    EXPECT_THAT(alone.warnings, IsEmpty());
    const Simulation both =
        simulate(rig + "\n          - {name: Camera, tick: {group: PostPhysics}}");
    EXPECT_THAT(both.order(1), ElementsAre("VR.Camera", "Camera", "VR.Body"));
    EXPECT_THAT(both.warnings, ElementsAre(HasSubstr("'self.Camera'")));
}

}  // namespace
}  // namespace ticksim::test
