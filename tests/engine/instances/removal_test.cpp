#include "tests/engine/instances/forest.hpp"

namespace ticksim::test {
namespace {

// Six instances in a row, and one request for each selector, all in frame 1.
Simulation fell(std::string_view settings, std::initializer_list<std::string_view> selectors) {
    std::string yaml = fmt::format(
        "frames: 1\nactors: {{name: F, components: {{name: T, instances: {{count: 6, "
        "{}}}}}}}\nevents:\n",
        settings);
    for (const std::string_view selector : selectors) {
        yaml += fmt::format("- {{frame: 1, do: destroy_instances, target: F.T, {}}}\n", selector);
    }
    return simulate(yaml);
}

TEST(Removal, NaiveShiftsTheArrayUnderTheSecondHit) {
    const auto run = fell("removal: naive", {"ids: 1", "ids: 3"});
    EXPECT_THAT(run.frame(1).removals, SizeIs(1));
    EXPECT_THAT(run.ids(MeshList::WronglyRemoved), ElementsAre(4));
    EXPECT_THAT(run.ids(MeshList::Missed), ElementsAre(3));
    EXPECT_EQ(run.meshes[0].cost.moved, 4U + 1U);
    EXPECT_THAT(run.warnings, ElementsAre(HasSubstr("instance 4 wrongly removed")));
}

TEST(Removal, SearchCountsWhatItComparesAndAFailedSearchComparesAll) {
    const auto run = fell("removal: search", {"indices: [3, 3]"});
    EXPECT_THAT(run.ids(MeshList::Survivors), ElementsAre(0, 1, 2, 4, 5));
    EXPECT_EQ(run.meshes[0].cost.compared, 4U + 5U);
}

TEST(Removal, AnIndexOutOfRangeMeansSomethingElseToEachStrategy) {
    EXPECT_THAT(fell("removal: naive", {"indices: [-1, 0]"}).ids(MeshList::Survivors),
                ElementsAre(1, 2, 3, 4, 5));
    EXPECT_THAT(fell("removal: swap", {"indices: [-1, 0]"}).ids(MeshList::Survivors),
                ElementsAre(4, 1, 2, 3));
    EXPECT_THAT(fell("removal: remove_instances", {"indices: [9, 0]"}).ids(MeshList::Missed),
                ElementsAre(0));
}

TEST(Removal, AHiddenInstanceHasNoBodyButIsStillInsideAShape) {
    const auto run =
        fell("removal: scale_to_zero", {"ids: 1, immediate: true", "ids: 1, immediate: true",
                                        "box: {min: [100, 0, 0], max: [200, 0, 0]}"});
    EXPECT_THAT(run.frame(1).removals.at(1).indices, IsEmpty());
    EXPECT_THAT(run.frame(1).removals.at(2).indices, ElementsAre(1, 2));
    EXPECT_THAT(run.frame(1).removals.at(2).removed, ElementsAre(InstanceId{2}));
}

TEST(Removal, AGridCountsXFastestAndASphereIncludesItsSurface) {
    const auto run = simulate(R"(
        frames: 1
        actors: {name: F, components: {name: T, instances: {grid: {size: [2, 2, 2], spacing: 5}}}}
        events: {frame: 1, do: destroy_instances, target: F.T, sphere: {center: [5, 0, 0], radius: 5}})");
    EXPECT_THAT(run.frame(1).removals.at(0).indices, ElementsAre(0, 1, 3, 5));
}

TEST(Removal, InstancesAddedToARowKeepTheirOwnPlaces) {
    // Id 3 stands on id 1, so a search for it finds id 1. Id 4 goes on with the row, at x = 400.
    const auto run = simulate(R"(
        frames: 2
        actors: {name: F, components: {name: T, instances: {count: 3, removal: search}}}
        events:
          - {frame: 1, do: add_instances, target: F.T, at: [[100, 0, 0]]}
          - {frame: 1, do: add_instances, target: F.T, count: 1}
          - {frame: 1, do: destroy_instances, target: F.T, ids: [3]}
          - {frame: 2, do: destroy_instances, target: F.T, box: {min: [200, 0, 0], max: [400, 0, 0]}})");
    EXPECT_THAT(run.ids(MeshList::WronglyRemoved), ElementsAre(1));
    EXPECT_THAT(run.ids(MeshList::Survivors), ElementsAre(0, 3));
}

TEST(Removal, DestroyingTheActorEmptiesTheMeshAndKeepsItsBystanders) {
    const auto run = simulate(R"(
        frames: 3
        actors: {name: F, components: {name: T, instances: {count: 6, removal: naive}}}
        events:
          - {frame: 1, do: destroy_instances, target: F.T, indices: [1, 3]}
          - {frame: 1, do: destroy_instances, target: F.T, indices: [4], delay_frames: 2}
          - {frame: 2, do: destroy, target: F})");
    EXPECT_THAT(run.frame(3).removals, IsEmpty());
    EXPECT_THAT(run.ids(MeshList::Survivors), IsEmpty());
    EXPECT_THAT(run.ids(MeshList::Missed), IsEmpty());
    EXPECT_THAT(run.ids(MeshList::WronglyRemoved), ElementsAre(4));
}

TEST(Removal, AHiddenInstanceKeepsItsBodyIfTransformsAreNotSynced) {
    const auto run = fell("removal: scale_to_zero, sync_transform: false", {"ids: 1"});
    EXPECT_THAT(run.ids(MeshList::Hidden), ElementsAre(1));
    EXPECT_THAT(run.ids(MeshList::SolidNotDrawn), ElementsAre(1));
}

TEST(Removal, OneThatNeverHitsAnythingIsWarnedOf) {
    EXPECT_THAT(fell("removal: naive", {"sphere: {center: [9000, 9000, 0], radius: 5}"}).warnings,
                ElementsAre(AllOf(StartsWith("4:"), HasSubstr("hits nothing"))));
}

TEST(Removal, ADelayInSecondsEndsWithTheFirstFrameThatStartsSoLate) {
    for (const auto& [delay, frame] : {std::pair{"0.2s", 4}, {"0.21", 5}, {"0ms", 2}}) {
        const auto run =
            play_forest("count: 2", {fmt::format("2 destroy_instances, ids: 0, delay: {}", delay)},
                        "frames: 6\nfps: 10");
        EXPECT_THAT(run.frame(frame).removals, SizeIs(1)) << delay;
    }
}

TEST(Removal, RandomPicksMoveOnAndAreTheSameUnderEveryRightStrategy) {
    const auto picks = [](std::string_view removal, int seed) {
        const auto run = play_forest(
            fmt::format("count: 50, removal: {}", removal),
            {fmt::format("1 destroy_instances, every: 1, random: {{count: 3, seed: {}}}", seed)});
        EXPECT_THAT(run.ids(MeshList::Survivors), SizeIs(50 - 6 * 3));
        return run.frame(6).removals.at(0).intended;
    };
    EXPECT_EQ(picks("by_id", 7), picks("scale_to_zero", 7));
    EXPECT_EQ(picks("by_id", 7), picks("remove_instances", 7));
    EXPECT_NE(picks("by_id", 7), picks("by_id", 8));
}

TEST(Removal, ASphereCanBeCenteredOnAStandingInstance) {
    const auto run = play_forest(
        "at: [[0, 0, 0], [1, 0, 0], [500, 0, 0], [501, 0, 0]], removal: scale_to_zero",
        {"1 destroy_instances, every: 1, sphere: {center: {random: {seed: 3}}, radius: 2}"});
    EXPECT_THAT(run.frame(1).removals.at(0).removed, SizeIs(2));
    EXPECT_THAT(run.frame(2).removals.at(0).removed, SizeIs(2));
    EXPECT_THAT(run.frame(3).removals.at(0).indices, IsEmpty());
}

TEST(Removal, AKeyOfAnotherActionIsRefused) {
    const std::map<std::string_view, std::string_view> complaints{
        {"1 clear_instances, ids: [1]", "'ids' does not apply to clear_instances"},
        {"1 restore_instances", "needs 'ids'"},
        {"1 add_instances, count: 1, delay_frames: 1", "'delay_frames' does not apply"},
        {"1 destroy_instances, ids: [1], count: 1", "'count' does not apply"},
        {"1 destroy_instances, ids: [1], delay: 1s, delay_frames: 1", "cannot both be given"},
        {"1 destroy_instances, ids: [1], delay: 1s, immediate: true", "both 'immediate'"},
        {"1 destroy_instances, sphere: {center: {random: {count: 2}}, radius: 1}", "one center"},
        {"1 destroy_instances, ids: [1], regrow_after: 0", "above 0"}};
    for (const auto& [event, complaint] : complaints) {
        EXPECT_THAT(errors_of(forest_yaml("count: 2", {event})), ElementsAre(HasSubstr(complaint)));
    }
}

}  // namespace
}  // namespace ticksim::test
