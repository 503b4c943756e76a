#include "tests/engine/instances/forest.hpp"

namespace ticksim::test {
namespace {

TEST(GameTable, ATableThatSwapsBesideAMeshThatShiftsFellsTheWrongTree) {
    // After frame 1 the mesh is [0, 2, 3, 4, 5] and the table [0, 5, 2, 3, 4].
    const auto run =
        play_forest("count: 6, removal: naive, game_table: swap",
                    {"1 destroy_instances, handles: [1]", "2 destroy_instances, handles: [5]"});
    EXPECT_THAT(run.frame(2).removals.at(0).indices, ElementsAre(1));
    EXPECT_THAT(run.ids(MeshList::Survivors), ElementsAre(0, 3, 4, 5));
    EXPECT_THAT(run.ids(MeshList::WronglyRemoved), ElementsAre(2));
    EXPECT_THAT(run.ids(MeshList::Missed), ElementsAre(5));
    EXPECT_THAT(run.ids(MeshList::WrongGameData), ElementsAre(3, 4, 5));
}

TEST(GameTable, IsRightOnlyIfItClosesAGapAsTheMeshDoes) {
    const auto wrong_data = [](std::string_view settings) {
        return play_forest(fmt::format("count: 5, {}", settings), {"1 destroy_instances, ids: [1]"})
            .ids(MeshList::WrongGameData);
    };
    EXPECT_THAT(wrong_data("removal: naive, game_table: shift"), IsEmpty());
    EXPECT_THAT(wrong_data("removal: naive, game_table: fixed"), ElementsAre(2, 3, 4));
    EXPECT_THAT(wrong_data("removal: naive, remove_at_swap: true, game_table: swap"), IsEmpty());
    EXPECT_THAT(wrong_data("removal: by_id, game_table: swap"), IsEmpty());
    EXPECT_THAT(wrong_data("removal: by_id, game_table: fixed"), ElementsAre(4));
    EXPECT_THAT(wrong_data("removal: scale_to_zero, game_table: shift"), IsEmpty());
    EXPECT_THAT(wrong_data("removal: naive"), IsEmpty());
}

TEST(GameTable, AnAddedInstanceOverwritesAFixedTableWhichThenLosesAnother) {
    // The mesh goes to [0, 2, 3], and the table from [0, 1, 2] to [0, 1, 3].
    const auto run = play_forest("count: 3, removal: naive, game_table: fixed",
                                 {"1 destroy_instances, handles: [1]", "2 add_instances, count: 1",
                                  "3 destroy_instances, handles: [2]"});
    EXPECT_THAT(run.frame(3).removals.at(0).indices, IsEmpty());
    EXPECT_THAT(run.ids(MeshList::Missed), ElementsAre(2));
    EXPECT_THAT(run.ids(MeshList::WrongGameData), ElementsAre(2));
}

TEST(GameTable, ItsListIsInATraceOnlyWithTheKey) {
    const auto trace = [](std::string_view instances) {
        return trace_of(forest_yaml(instances, {"1 destroy_instances, ids: [0]"}));
    };
    EXPECT_THAT(trace("count: 3, game_table: fixed"), HasSubstr(R"("wrong_game_data": [2])"));
    EXPECT_THAT(trace("count: 3"), Not(HasSubstr("wrong_game_data")));
}

TEST(GameTable, HandlesNeedOne) {
    EXPECT_THROW(play_forest("count: 3", {"1 destroy_instances, handles: [1]"}), ScenarioError);
}

}  // namespace
}  // namespace ticksim::test
