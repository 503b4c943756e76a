#include "sim/base/text.hpp"
#include "tests/support/simulate.hpp"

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

}  // namespace
}  // namespace ticksim::test
