#include "sim/explain/explain.hpp"

#include "tests/engine/instances/forest.hpp"

namespace ticksim::test {
namespace {

Explanation mesh_story(const std::string& yaml, std::optional<InstanceId> instance = {}) {
    const Scenario scenario = load(yaml);
    return explain_mesh(scenario,
                        {.mesh = scenario.meshes[MeshId{0}].component, .instance = instance});
}

TEST(ExplainMesh, TellsOfRegrowthRestoringAndClearing) {
    const std::string yaml = forest_yaml(
        "count: 3, regrow_after: 0.3",
        {"1 destroy_instances, ids: [0, 1]", "2 restore_instances, ids: [1]", "5 clear_instances"},
        "frames: 6\nfps: 10");
    EXPECT_THAT(
        mesh_story(yaml),
        AllOf(Contains(testing::EndsWith("brings back id 1 as id 3 at index 1")),
              Contains(AllOf(StartsWith("Frame 4"), HasSubstr("id 0 regrows as id 4 at index 2"))),
              Contains(AllOf(HasSubstr("clear_instances on line 6"), HasSubstr("empties")))));
    EXPECT_THAT(mesh_story(yaml, InstanceId{4}),
                AllOf(Contains(HasSubstr("regrows as id 4")), Not(Contains(HasSubstr("as id 3")))));
}

TEST(ExplainMesh, ShowsTheTableGoingOutOfStepAndAnIndexOutOfRange) {
    EXPECT_THAT(mesh_story(forest_yaml(
                    "count: 3, removal: naive, game_table: fixed",
                    {"1 destroy_instances, handles: [1]", "2 destroy_instances, handles: [2]"})),
                AllOf(Contains(HasSubstr("[0, 1, 2] -> [0, 2 with table entry 1]")),
                      Contains(AllOf(StartsWith("Index 2 is out of range"), HasSubstr("fatal")))));
}

TEST(ExplainMesh, NamesTheTickBehindEachRequestAndTheEndOfTheActor) {
    const Explanation lines = mesh_story(R"(
        frames: 3
        actors:
          - {name: F, components: {name: T, instances: {count: 4}}}
          - {name: Axe, count: 2, tick: true}
        events:
          - {frame: 1, by: Axe_*, do: destroy_instances, target: F.T, indices: [0], immediate: true}
          - {frame: 2, do: destroy_instances, target: F.T, indices: [0], delay_frames: 1}
          - {frame: 2, by: Axe_1, do: destroy, target: F})");
    EXPECT_THAT(lines, AllOf(Contains(AllOf(HasSubstr("Axe_0"), testing::EndsWith("for ids [0]"))),
                             Contains(AllOf(HasSubstr("Axe_1"), testing::EndsWith("for ids [3]"))),
                             Contains(AllOf(HasSubstr("destroyed by the destroy on line 9"),
                                            HasSubstr("the requests that wait are dropped")))));
}

}  // namespace
}  // namespace ticksim::test
