#include "sim/base/text.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

std::vector<std::string> prerequisites_of(const Scenario& scenario, std::string_view name) {
    const auto id = id_at<ObjectId>(
        static_cast<std::size_t>(std::ranges::find(scenario.names, name) - scenario.names.begin()));
    std::vector<std::string> names;
    for (const Edge& edge : scenario.edges[scenario.ticks[id].prerequisites]) {
        names.push_back(scenario.names[edge.prerequisite]);
    }
    return names;
}

TEST(Kinds, HiddenEdgesComeAfterDeclaredOnesInTheRulesOrder) {
    const Scenario scenario = load(R"(
        frames: 1
        actors:
          - {name: Pad, tick: true}
          - name: Hero
            tick: true
            controller: Pad
            components:
              - {name: Mesh, kind: skeletal_mesh, attach_to: Root, tick: {depends_on: Pad}}
              - {name: Root, tick: true}
              - {name: Move, kind: character_movement})");
    EXPECT_THAT(prerequisites_of(scenario, "Hero.Mesh"),
                ElementsAre("Pad", "Hero.Root", "Hero.Move"));
    EXPECT_THAT(prerequisites_of(scenario, "Hero.Move"), ElementsAre("Pad"));
    EXPECT_THAT(prerequisites_of(scenario, "Hero"), ElementsAre("Hero.Move"));
}

TEST(Kinds, OnlyTheFirstMeshAndThePawnMovementGetHiddenEdges) {
    const Scenario scenario = load(R"(
        frames: 1
        actors:
          - {name: Pad, tick: true}
          - name: Hero
            tick: true
            controller: Pad
            components:
              - {name: Spin, kind: movement, moves: Mesh}
              - {name: Root, tick: true}
              - {name: Mesh, kind: skeletal_mesh, attach_to: Root}
              - {name: Arms, kind: skeletal_mesh}
              - {name: Move, kind: character_movement, tick_before_owner: false})");
    EXPECT_THAT(prerequisites_of(scenario, "Hero.Mesh"),
                ElementsAre("Hero.Root", "Hero.Spin", "Hero.Move"));
    EXPECT_THAT(prerequisites_of(scenario, "Hero.Arms"), IsEmpty());
    EXPECT_THAT(prerequisites_of(scenario, "Hero.Spin"), IsEmpty());
    EXPECT_THAT(prerequisites_of(scenario, "Hero.Move"), ElementsAre("Pad"));
    EXPECT_THAT(prerequisites_of(scenario, "Hero"), ElementsAre("Hero.Spin", "Pad"));
}

TEST(Kinds, APawnWaitsForItsControllerOnlyIfNotForItsMovement) {
    for (const char* movement : {"tick_before_owner: false", "tick: false"}) {
        const auto run = simulate(
            fmt::format("frames: 1\nactors: [{{name: Pad, tick: true}}, {{name: Pawn, tick: true, "
                        "controller: Pad, components: {{name: Move, kind: movement, {}}}}}]",
                        movement));
        EXPECT_THAT(prerequisites_of(run.scenario, "Pawn"), ElementsAre("Pad"));
        EXPECT_THAT(run.warnings, IsEmpty());
    }
}

}  // namespace
}  // namespace ticksim::test
