#include "sim/base/text.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// In each of these A does tick before B.
bool is_guaranteed(std::string_view actors, std::string_view rest = "") {
    const std::string scenario = fmt::format(
        "frames: 1\nactors: [{}]\n{}\nexpect: {{order: [A, B], allow_luck: ", actors, rest);
    EXPECT_THAT(simulate(scenario + "true}").failures, IsEmpty());
    return simulate(scenario + "false}").failures.empty();
}

TEST(Guarantees, PriorityIsLuck) {
    EXPECT_FALSE(is_guaranteed("{name: B, tick: true}, {name: A, tick: {high_priority: true}}"));
}

TEST(Guarantees, DuringPhysicsRunsOnThroughEndPhysics) {
    EXPECT_FALSE(is_guaranteed(
        "{name: A, tick: {group: DuringPhysics}}, {name: B, tick: {group: EndPhysics}}"));
    EXPECT_TRUE(is_guaranteed(
        "{name: A, tick: {group: DuringPhysics}}, {name: B, tick: {group: PostPhysics}}"));
}

TEST(Guarantees, ALateEndGroupOverlapsUnlessADependantEndsSooner) {
    const std::string actors =
        "{name: A, tick: {end_group: PostPhysics}}, {name: B, tick: {group: PostPhysics}}";
    EXPECT_FALSE(is_guaranteed(actors));
    const std::string with_dependant = actors + ", {name: C, tick: {depends_on: A}}";
    EXPECT_TRUE(is_guaranteed(with_dependant, "engine: 5.5"));
    EXPECT_FALSE(is_guaranteed(with_dependant, "engine: 5.6"));  // C inherits the end group.
}

TEST(Guarantees, TheStepsAroundTheGroupsEachEndInThemselves) {
    const std::string paused = "pauses: {from: 1}\n";
    EXPECT_TRUE(
        is_guaranteed("", "tickables: [{name: B, step: Engine}, {name: A, step: NetSend}]"));
    EXPECT_FALSE(
        is_guaranteed("", "tickables: [{name: A, step: Engine}, {name: B, step: Engine}]"));
    EXPECT_TRUE(is_guaranteed("{name: B, tick: {when_paused: true}}",
                              paused + "tickables: {name: A, step: NetReceive}"));
}

TEST(Guarantees, ADelayThatResumesInATickIsPartOfIt) {
    const auto failures = [](std::string_view order) {
        return simulate(fmt::format(R"(
            frames: 1
            actors:
              - {{name: A, tick: true, delays: [{{name: X, duration: 0}}, {{name: Y, duration: 0}}]}}
              - {{name: Other, tick: true}}
              - {{name: B, tick: {{depends_on: A}}}}
            events: [{{by: A, do: start_delay, target: ["A:X", "A:Y"]}}]
            expect: {{order: [{}]}})",
                                    order))
            .failures;
    };
    EXPECT_THAT(failures("A, 'A:X', B"), IsEmpty());
    EXPECT_THAT(failures("A, 'A:Y', B"), IsEmpty());
    EXPECT_THAT(failures("'A:X', 'A:Y'"), ElementsAre(HasSubstr("only by luck")));
    EXPECT_THAT(failures("'A:X', Other"), ElementsAre(HasSubstr("only by luck")));
}

TEST(Guarantees, AChainHoldsThroughATurnThatPasses) {
    EXPECT_TRUE(is_guaranteed(
        "{name: A, tick: true}, {name: M, tick: {depends_on: A}}, {name: B, tick: {depends_on: M}}",
        "events: {by: A, do: destroy, target: M}"));
}

TEST(Guarantees, AnEdgeOnACycleIsLuckButOneBesideASelfLoopIsNot) {
    EXPECT_FALSE(
        is_guaranteed("{name: B, tick: {depends_on: A}}, {name: A, tick: {depends_on: B}}"));
    EXPECT_TRUE(
        is_guaranteed("{name: B, tick: {depends_on: A}}, {name: A, tick: {depends_on: A}}"));
}

TEST(Guarantees, AnIgnoredEdgeCouldHaveMovedTheEarlierOneLater) {
    EXPECT_FALSE(is_guaranteed(
        "{name: C, tick: {group: LastDemotable, depends_on: A}}, {name: A, tick: {depends_on: C}},"
        "{name: B, tick: {group: PostPhysics}}"));
}

TEST(Guarantees, AGroupInheritedThroughACycleDoesNotCount) {
    EXPECT_FALSE(
        is_guaranteed("{name: A, tick: true}, {name: B, tick: {depends_on: C}},"
                      "{name: C, tick: {group: PostPhysics, depends_on: B}}"));
}

TEST(Guarantees, WhatMakesAFunctionJoinComesBeforeIt) {
    const std::string actors =
        "{name: A, tick: {end_group: LastDemotable}}, {name: S, tick: true}, {name: B, placed: "
        "false, tick: true}";
    EXPECT_TRUE(is_guaranteed(actors, "events: {by: A, do: spawn, target: B}"));
    EXPECT_FALSE(is_guaranteed(actors, "events: {by: S, do: spawn, target: B}"));
}

TEST(Guarantees, ADelayThatAnUnorderedTickStartsHasNoCertainStep) {
    const auto failures = [](std::string_view door, std::string_view order) {
        return simulate(fmt::format(R"(
            frames: 1
            actors:
              - {{name: Trigger, tick: true}}
              - {{name: Door, tick: {{{}}}, delays: [{{name: Wait, duration: 0}}]}}
              - {{name: Camera, tick: {{group: PostPhysics}}}}
              - {{name: Hud, tick: {{group: PostUpdateWork}}}}
            events: {{by: Trigger, do: start_delay, target: "Door:Wait"}}
            expect: {{order: [{}]}})",
                                    door, order))
            .failures;
    };
    EXPECT_THAT(failures("", "'Door:Wait', Camera"), ElementsAre(HasSubstr("only by luck")));
    EXPECT_THAT(failures("", "Door, 'Door:Wait', Hud"), IsEmpty());  // In its tick, or in Latent.
    EXPECT_THAT(failures("depends_on: Trigger", "'Door:Wait', Camera"), IsEmpty());
}

TEST(Guarantees, WhatATickOnACycleSpawnsHasNoCertainGroup) {
    const auto actors = [](std::string_view aim) {
        return fmt::format(
            "{{name: Gun, tick: {{depends_on: Aim}}}}, {{name: Aim, tick: {{group: "
            "PostPhysics{}}}}}, "
            "{{name: A, tick: {{group: PostPhysics}}}}, {{name: B, placed: false, tick: true}}",
            aim);
    };
    const std::string_view spawn = "events: {by: Gun, do: spawn, target: B}";
    EXPECT_TRUE(is_guaranteed(actors(""), spawn));
    EXPECT_FALSE(is_guaranteed(actors(", depends_on: Gun"), spawn));
}

TEST(Guarantees, NorHasAFunctionWhosePrerequisiteUnorderedTicksSwitch) {
    const auto actors = [](std::string_view stun) {
        return fmt::format(
            "{{name: Wake, tick: true}}, {{name: Stun, tick: {{{}}}}}, {{name: B, tick: {{group: "
            "PostPhysics}}}}, "
            "{{name: Boss, tick: {{group: PostUpdateWork, start_enabled: false}}}}, "
            "{{name: A, tick: {{start_enabled: false, depends_on: Boss}}}}",
            stun);
    };
    const std::string_view events =
        "events: [{by: Wake, do: enable_tick, target: [Boss, A]}, {by: Stun, do: disable_tick, "
        "target: Boss}]";
    EXPECT_TRUE(is_guaranteed(actors("depends_on: Wake"), events));
    EXPECT_FALSE(is_guaranteed(actors(""), events));
}

TEST(Guarantees, ANewActorKeepsItsOwnOrderWhicheverGunSpawnsIt) {
    EXPECT_THAT(simulate(R"(
        frames: 1
        classes:
          Shot:
            tick: true
            components: [{name: Fly, kind: movement}]
            events: [{by: "self:BeginPlay", do: add_dependency, target: self.Fly, depends_on: Wind}]
        actors:
          - {name: Wind, tick: {group: PostPhysics}}
          - {name: Gun, count: 3, tick: {end_group: PostPhysics}}
          - {name: Hud, tick: {group: LastDemotable}}
        events: {by: Gun_*, do: spawn, class: Shot}
        expect: {order: [Wind, Shot_1.Fly, Shot_1, Hud]})")
                    .failures,
                IsEmpty());
}

TEST(Guarantees, APausedFramePromisesOnlyItsSteps) {
    const std::string a = "{name: A, tick: {when_paused: true}}";
    EXPECT_FALSE(is_guaranteed(a + ", {name: B, tick: {when_paused: true, depends_on: A}}",
                               "pauses: {from: 1}"));
    EXPECT_TRUE(is_guaranteed(a, "pauses: {from: 1}\ntickables: {name: B, when_paused: true}"));
}

TEST(Guarantees, TwoCrowdsAreOrderedByWhatStandsBetweenThem) {
    const auto failures = [](std::string_view right_hub_waits_for) {
        return simulate(fmt::format(R"(
            frames: 1
            actors:
              - {{name: A, count: 20, tick: true}}
              - {{name: Left, tick: {{depends_on: [A_1*, A_0, A_2, A_3]}}}}
              - {{name: Right, tick: {{depends_on: [{}]}}}}
              - {{name: B, count: 20, tick: {{depends_on: [Left, Right]}}}}
            expect: {{order: [A_*, B_*]}})",
                                    right_hub_waits_for))
            .failures;
    };
    EXPECT_THAT(failures("A_4, A_5, A_6, A_7, A_8, A_9"), IsEmpty());
    EXPECT_THAT(failures("A_4, A_5, A_6, A_8, A_9"),
                ElementsAre(HasSubstr("A_7 to be guaranteed")));
}

TEST(OrderExpectation, AdviceForAnEngineTickIsAnEventThatWorks) {
    const std::string scenario = R"(
        frames: 1
        physics: true
        actors:
          - {name: Hero, components: [{name: Mesh, kind: skeletal_mesh}]}
          - {name: Weapon, tick: {depends_on: Hero.Mesh}}
        expect: {order: [Weapon, "World:StartPhysics"]})";
    const std::string event =
        R"(do: add_dependency, target: "World:StartPhysics", depends_on: Weapon)";
    EXPECT_THAT(simulate(scenario).failures, ElementsAre(HasSubstr(event)));
    EXPECT_THAT(
        simulate(fmt::format("{}\n        events: {{frame: 1, {}}}", scenario, event)).failures,
        IsEmpty());
}

TEST(OrderExpectation, LooksOnlyAtItsWindow) {
    const auto failures = [](std::string_view window) {
        return simulate(fmt::format(R"(
            frames: 9
            actors: [{{name: A, tick: true}}, {{name: B, tick: {{group: DuringPhysics}}}}]
            events: {{frame: 4, do: set_group, target: A, value: PostPhysics}}
            expect: {{order: [A, B], allow_luck: true, {}}})",
                                    window))
            .failures;
    };
    EXPECT_THAT(failures("to: 3"), IsEmpty());
    EXPECT_THAT(failures("from: 2, to: 4"), ElementsAre(HasSubstr("in frame 4 B is number 1")));
    // Frame 7 only repeats the one before it.
    EXPECT_THAT(failures("from: 7"), ElementsAre(HasSubstr("in frame 7 B is number 1")));
}

TEST(Guarantees, OneLuckyPairAmongHundredsIsFound) {
    const std::string scenario = R"(
        frames: 1
        actors: [{name: A, count: 200, tick: true}, {name: Z, tick: true}, {name: B, tick: {depends_on: A_*}}]
        expect: {order: [A_*, B]})";
    EXPECT_THAT(simulate(scenario).failures, IsEmpty());
    EXPECT_THAT(
        simulate(
            scenario +
            "\n        events: {frame: 1, do: remove_dependency, target: B, depends_on: A_150}")
            .failures,
        ElementsAre(HasSubstr("A_150 to be guaranteed before B")));
}

}  // namespace
}  // namespace ticksim::test
