#include "tests/engine/instances/forest.hpp"

namespace ticksim::test {
namespace {

// Id 1 falls in frame 1, at a game time of 0.1 s.
std::vector<std::uint32_t> standing_after(std::string_view removal, std::string_view settings) {
    return play_forest(fmt::format("count: 3, regrow_after: 0.5s, removal: {}", removal),
                       {"1 destroy_instances, ids: [1]"}, fmt::format("fps: 10\n{}", settings))
        .ids(MeshList::Survivors);
}

TEST(Regrowth, AddsANewInstanceOrShowsAHiddenOne) {
    EXPECT_THAT(standing_after("naive", "frames: 5"), ElementsAre(0, 2));
    EXPECT_THAT(standing_after("naive", "frames: 6"), ElementsAre(0, 2, 3));
    EXPECT_THAT(standing_after("scale_to_zero", "frames: 5"), ElementsAre(0, 2));
    EXPECT_THAT(standing_after("scale_to_zero", "frames: 6"), ElementsAre(0, 1, 2));
}

TEST(Regrowth, CountsGameTime) {
    EXPECT_THAT(standing_after("naive", "frames: 7\npauses: {from: 2, to: 3}"), SizeIs(2));
    EXPECT_THAT(standing_after("naive", "frames: 8\npauses: {from: 2, to: 3}"), SizeIs(3));
    EXPECT_THAT(standing_after("naive", "frames: 10\ntime_dilation: 0.5"), SizeIs(2));
    EXPECT_THAT(standing_after("naive", "frames: 11\ntime_dilation: 0.5"), SizeIs(3));
}

TEST(Regrowth, IsNotAFrameLateWhereFloatsFallShort) {
    const auto run = play_forest("count: 1, regrow_after: 60s", {"1 destroy_instances, ids: [0]"},
                                 "fps: 50\nframes: 3001");
    EXPECT_THAT(run.ids(MeshList::Survivors), ElementsAre(1));
}

TEST(Regrowth, AnInstanceShownAgainHasItsBodyAndIsNotMissed) {
    const auto run =
        play_forest("count: 3, removal: scale_to_zero, regrow_after: 30ms",
                    {"1 destroy_instances, ids: [1]", "4 destroy_instances, ids: [1]"});
    EXPECT_THAT(run.frame(4).removals.at(0).indices, ElementsAre(1));
    EXPECT_THAT(run.ids(MeshList::Survivors), ElementsAre(0, 1, 2));
    EXPECT_THAT(run.warnings, IsEmpty());
}

TEST(Regrowth, TheNewInstanceStandsWhereTheOldOneDid) {
    const auto run = play_forest("count: 3, regrow_after: 30ms",
                                 {"1 destroy_instances, ids: [1]",
                                  "6 destroy_instances, sphere: {center: [100, 0, 0], radius: 0}"});
    EXPECT_THAT(run.frame(6).removals.at(0).removed, ElementsAre(InstanceId{3}));
}

TEST(Regrowth, BringsBackWhatWasMeantOnceAndNoBystander) {
    // Id 1 is hit twice, so id 2 goes too.
    const auto run = play_forest("count: 4, removal: naive, regrow_after: 30ms",
                                 {"1 destroy_instances, ids: [1, 1]"});
    EXPECT_THAT(run.ids(MeshList::Survivors), ElementsAre(0, 3, 4));
    EXPECT_THAT(run.ids(MeshList::WronglyRemoved), ElementsAre(2));
}

TEST(Regrowth, ALateRequestForAnIdThatHasRegrownAddsNoSecond) {
    const auto run = play_forest(
        "count: 1, regrow_after: 10ms",
        {"1 destroy_instances, ids: [0]", "1 destroy_instances, ids: [0], delay_frames: 3"});
    EXPECT_THAT(run.ids(MeshList::Survivors), ElementsAre(1));
}

TEST(Regrowth, AnEventCanGiveItsOwnTime) {
    const auto run = play_forest(
        "count: 3, removal: scale_to_zero",
        {"1 destroy_instances, ids: [0]", "1 destroy_instances, ids: [1], regrow_after: 30ms"});
    EXPECT_THAT(run.ids(MeshList::Hidden), ElementsAre(0));
}

TEST(Restore, BringsBackAtOnceAndInPlaceOfTheRegrowth) {
    const auto run =
        play_forest("count: 3, regrow_after: 50ms",
                    {"1 destroy_instances, ids: [0]", "2 restore_instances, ids: [0, 1, 0, 99]",
                     "3 restore_instances, ids: [0]"});
    EXPECT_THAT(run.ids(MeshList::Survivors), ElementsAre(2, 1, 3));
    EXPECT_EQ(run.frame(2).events.at(0).ignored, std::nullopt);
    EXPECT_EQ(run.frame(3).events.at(0).ignored, Ignored::NoChange);
}

TEST(Restore, AnInstanceHiddenAgainWaitsItsWholeTime) {
    const auto run = play_forest("count: 1, removal: scale_to_zero, regrow_after: 0.4s",
                                 {"1 destroy_instances, ids: [0]", "2 restore_instances, ids: [0]",
                                  "3 destroy_instances, ids: [0]"},
                                 "fps: 10\nframes: 6");
    EXPECT_THAT(run.ids(MeshList::Hidden), ElementsAre(0));
}

TEST(Clear, EmptiesTheMeshAndItsTableAndStopsRegrowth) {
    const auto run = play_forest("count: 4, game_table: fixed, regrow_after: 50ms",
                                 {"1 destroy_instances, ids: [1]", "2 clear_instances",
                                  "2 clear_instances", "3 add_instances, count: 2"});
    EXPECT_THAT(run.ids(MeshList::Survivors), ElementsAre(4, 5));
    EXPECT_THAT(run.ids(MeshList::WronglyRemoved), IsEmpty());
    EXPECT_THAT(run.ids(MeshList::WrongGameData), IsEmpty());
    EXPECT_EQ(run.frame(2).events.at(1).ignored, Ignored::NoChange);
}

TEST(Clear, LeavesAWaitingRequestWithStaleIndices) {
    const auto run =
        play_forest("count: 4, removal: naive", {"1 destroy_instances, ids: [0], delay_frames: 2",
                                                 "2 clear_instances", "2 add_instances, count: 2"});
    EXPECT_THAT(run.ids(MeshList::WronglyRemoved), ElementsAre(4));
}

}  // namespace
}  // namespace ticksim::test
