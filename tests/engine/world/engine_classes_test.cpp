// What the engine's own classes do besides ticking (T7, T10, C3, C4), and `for`.
#include "sim/base/text.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

bool order_holds(std::string_view level, std::string_view order) {
    return simulate(
               fmt::format("{{frames: 3, {}, expect: {{order: [{}], frame: 3}}}}", level, order))
        .failures.empty();
}

TEST(Possession, AControllerLetsGoOfItsPawnWhenItTakesAnother) {
    const std::string level =
        "actors: [{name: PC, class: PlayerController}, {name: Hero, class: Character, controller: "
        "PC},"
        " {name: Car, class: Pawn, controller: PC}]";
    EXPECT_TRUE(order_holds(level, "PC, Hero.Movement"));
    const std::string later =
        level + ", events: {frame: 2, do: possess, target: Car, controller: PC}";
    EXPECT_FALSE(order_holds(later, "PC, Hero.Movement"));
    EXPECT_TRUE(order_holds(later, "PC, Car"));
}

TEST(Possession, OnlyAPawnsMovementComponentWaitsForTheController) {
    const std::string_view level =
        "actors: [{name: PC, class: PlayerController}, {name: Drone, class: Pawn, controller: PC, "
        "components: "
        "[{name: Spin, class: RotatingMovementComponent}, {name: Float, class: "
        "FloatingPawnMovement}]}]";
    EXPECT_TRUE(order_holds(level, "PC, Drone.Float"));
    EXPECT_FALSE(order_holds(level, "PC, Drone.Spin"));
}

TEST(Possession, AnAIControllerIsDestroyedRightAfterItsPawn) {
    const Simulation run = simulate(R"(
        frames: 4
        actors:
          - {name: AI, class: AIController}
          - {name: PC, class: PlayerController}
          - {name: Orc, class: Pawn, controller: AI}
          - {name: Hero, class: Pawn, controller: PC}
          - {name: Loot, placed: false}
        events:
          - {frame: 3, do: destroy, target: [Orc, Hero]}
          - {by: "AI:EndPlay", do: spawn, target: Loot})");
    EXPECT_THAT(run.events(3), ElementsAre(StartsWith("destroy Orc"), StartsWith("spawn Loot"),
                                           StartsWith("destroy AI"), StartsWith("destroy Hero")));
    EXPECT_THAT(run.frames_of("AI"), ElementsAre(1, 2));
    EXPECT_THAT(run.frames_of("PC"), SizeIs(4));
    EXPECT_THAT(run.frames_of("AI.PathFollowingComponent"), IsEmpty());
}

TEST(SkeletalMesh, OnlyACharactersOwnMeshWaitsForItsMovement) {
    const auto hero = [](std::string_view keys) {
        return fmt::format(
            "actors: {{name: Hero, {} {{name: Arms, class: SkeletalMeshComponent}}]}}", keys);
    };
    const std::string_view order = "Hero.Movement, Hero.Arms";
    EXPECT_FALSE(
        order_holds(hero("class: Character, components: [{name: Mesh, remove: true},"), order));
    EXPECT_FALSE(order_holds(
        hero("class: Pawn, components: [{name: Movement, class: CharacterMovementComponent},"),
        order));
    EXPECT_TRUE(
        order_holds(hero("components: [{name: Movement, kind: character_movement},"), order));
}

TEST(SkeletalMesh, SetsItsOwnEndGroupAgainInEachTick) {
    EXPECT_FALSE(
        order_holds("actors: {name: H, components: [{name: Mesh, kind: skeletal_mesh, tick: "
                    "{end_group: PrePhysics}},"
                    " {name: Aim, tick: {group: PostPhysics}}]}",
                    "H.Mesh, H.Aim"));
}

TEST(SkeletalMesh, ItsClothStopsWithItAndJoinsWhenItTicksAgain) {
    const Simulation run = simulate(R"(
        frames: 5
        actors:
          - {name: A, components: {name: Mesh, kind: skeletal_mesh, cloth: true}}
          - {name: B, components: {name: Mesh, kind: skeletal_mesh, cloth: true, tick: false}}
        events: {frame: 2, do: disable_tick, target: A.Mesh, for: 2})");
    EXPECT_THAT(run.frames_of("A.Mesh:Cloth"), ElementsAre(1, 4, 5));
    EXPECT_EQ(run.tick("A.Mesh:Cloth", 4).step, Step::DuringPhysics);
    EXPECT_EQ(run.tick("A.Mesh:Cloth", 5).step, Step::PrePhysics);
    EXPECT_THAT(run.frames_of("B.Mesh:Cloth"), IsEmpty());
}

TEST(Activation, WhatActivatesItselfTicksWhateverStartEnabledSays) {
    const Simulation run = simulate(R"(
        frames: 1
        actors:
          - name: A
            components:
              - {name: Move, class: ProjectileMovementComponent, tick: {start_enabled: false}}
              - {name: Sparks, class: ParticleSystemComponent, tick: {start_enabled: false}}
              - {name: Idle, kind: skeletal_mesh, auto_activate: false, tick: {start_enabled: false}})");
    EXPECT_THAT(run.order(1), ElementsAre("A.Move", "A.Sparks"));
    EXPECT_THAT(run.warnings, ElementsAre(StartsWith("5:"), StartsWith("6:")));
}

TEST(Activation, AlwaysSetsTheTickOfATimelineComponent) {
    EXPECT_THAT(simulate(R"(
        frames: 4
        actors: {name: A, components: {name: T, class: TimelineComponent}}
        events: [{frame: 2, do: enable_tick, target: A.T}, {frame: 3, do: deactivate, target: A.T}])")
                    .frames_of("A.T"),
                ElementsAre(2));
}

TEST(EngineClasses, ACameraManagerAsAnActorGetsAHint) {
    EXPECT_THAT(simulate("{frames: 1, actors: {name: C, class: PlayerCameraManager}}").warnings,
                ElementsAre(HasSubstr("camera_managers")));
}

TEST(For, UndoingAPauseDoesNotEndADeclaredOne) {
    EXPECT_THAT(simulate("{frames: 8, pauses: {from: 3, to: 7}, actors: {name: A, tick: true}, "
                         "events: {frame: 2, do: pause, for: 2}}")
                    .frames_of("A"),
                ElementsAre(1, 8));
}

TEST(For, InsideATickCountsFromTheNextFrame) {
    const auto frames = [](std::string_view by) {
        return simulate(fmt::format("{{frames: 5, actors: {{name: A, tick: true}}, events: "
                                    "{{frame: 1, by: {}, do: pause, for: 2}}}}",
                                    by))
            .frames_of("A");
    };
    EXPECT_THAT(frames("A"), ElementsAre(1, 4, 5));
    EXPECT_THAT(frames("'A:BeginPlay'"), ElementsAre(3, 4, 5));  // That is before the frame.
}

}  // namespace
}  // namespace ticksim::test
