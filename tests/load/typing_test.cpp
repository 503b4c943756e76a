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
    EXPECT_THAT(errors_of(start + "(TickIntervall=1)"), is_one_error("did you mean 'interval'"));
    EXPECT_THAT(
        errors_of("{frames: 1, actors: {name: A, tick: (bCanEverTick=True,TickInterval=1)}}"),
        is_one_error("put it in quotes"));
}

TEST(Typing, EveryEscapeOfYamlIsRead) {
    EXPECT_EQ(load("frames: 1\nname: \"é\\_b\\Nc\"").name,
              "é\u00A0b\xC2\x85"
              "c");
    EXPECT_THAT(errors_of("frames: 1\nname: \"a\xA0z\""), is_one_error("not UTF-8"));
}

TEST(Typing, WhatYamlMakesOfAWordIsSaid) {
    EXPECT_THAT(errors_of("{frames: 1, actors: {name: Null}}"),
                is_one_error("'Null', which YAML reads as no value", "quotes"));
    EXPECT_THAT(errors_of("{frames: 1, name: why?}"), is_one_error("question mark"));
    EXPECT_THAT(errors_of("{frames: 1, name: why? because}"), is_one_error("question mark"));
    EXPECT_THAT(errors_of("frames: 1\nactors: !include a.yaml"), is_one_error("'include: PATH'"));
}

TEST(Typing, AHintLeadsToWhatWorks) {
    EXPECT_THAT(errors_of("duration: 1m30s"), is_one_error("as in 90s"));
    EXPECT_THAT(errors_of("frames: 1\nfps: 30, 60"), is_one_error("[30, 60]"));
    for (const std::string key : {"Role", "net_role", "RemoteRole", "bReplicates"}) {
        EXPECT_THAT(errors_of("{frames: 1, actors: {name: A, " + key + ": 1}}"),
                    is_one_error("does not model", "NetReceive"));
    }
    EXPECT_THAT(errors_of("{frames: 1, actors: {name: A, timers: {name: T, rate: 0}}}"),
                is_one_error("next_tick: true"));
    EXPECT_THAT(errors_of("{frames: 1, delta: [0,5]}"), is_one_error("write 0.5 and not 0,5"));
    EXPECT_THAT(errors_of("{frames: 1, actors: {name: A, on_tick: pause}}"),
                is_one_error("an event with 'by'"));
    EXPECT_THAT(errors_of("{frames: 1, actors: {name: A}, events: {on_tick: A, do: pause}}"),
                is_one_error("did you mean 'by'"));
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
