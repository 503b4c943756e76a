#include "sim/explain/pictures/pictures.hpp"

#include "sim/base/text.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

std::string forest(std::string_view instances, std::string_view events,
                   std::string_view actor = "") {
    return fmt::format(
        "frames: 6\nactors:\n  - {{name: F, {}components: [{{name: T, instances: {}}}]}}\nevents: "
        "[{}]\n",
        actor, instances, events);
}

MeshPicture mesh_in(std::string_view yaml, WindowChoice choice = {}) {
    const Scenario scenario = load(yaml);
    return picture_run(scenario, {}, choice).picture.meshes.at(0);
}

// Each instance as "1 survivor, 3 removed".
std::vector<std::string> stories_of(const MeshPicture& mesh) {
    std::vector<std::string> stories;
    for (const InstancePicture& instance : mesh.instances) {
        std::vector<std::string> changes;
        for (const FateChange& change : instance.changes) {
            changes.push_back(fmt::format("{} {}", change.frame, word_for(change.fate)));
        }
        stories.push_back(listed(changes));
    }
    return stories;
}

std::vector<std::uint32_t> ending_as(const MeshPicture& mesh, Fate fate) {
    std::vector<std::uint32_t> ids;
    for (const InstancePicture& instance : mesh.instances) {
        if (instance.changes.back().fate == fate) {
            ids.push_back(index_of(instance.id));
        }
    }
    return ids;
}

constexpr std::string_view kStaleBlast =
    "{frame: 2, do: destroy_instances, target: F.T, indices: [0, 1]}";

TEST(MeshPicture, TellsTheFourFatesApart) {
    const MeshPicture mesh = mesh_in(forest("{count: 4, removal: naive}", kStaleBlast));
    EXPECT_THAT(stories_of(mesh), ElementsAre("1 survivor, 2 removed", "1 survivor, 2 missed",
                                              "1 survivor, 2 wrong", "1 survivor"));
    EXPECT_THAT(mesh.tallies.at(1), ElementsAre(0, 4, 0, 0, 0));
    EXPECT_THAT(mesh.tallies.at(2), ElementsAre(0, 1, 1, 1, 1));
    EXPECT_THAT(mesh.final_faults, ElementsAre("instance 2 wrongly removed", "instance 1 missed"));
}

TEST(MeshPicture, AMissedInstanceThatGoesLaterWasRemovedAsMeant) {
    const MeshPicture mesh =
        mesh_in(forest("{count: 4, removal: naive}",
                       fmt::format("{}, {{frame: 5, do: destroy_instances, target: F.T, ids: [1]}}",
                                   kStaleBlast)));
    EXPECT_EQ(stories_of(mesh).at(1), "1 survivor, 2 missed, 5 removed");
}

TEST(MeshPicture, FollowsSpawningAddingAndDestroying) {
    const MeshPicture mesh =
        mesh_in(forest("{count: 2}",
                       "{frame: 1, do: add_instances, target: F.T, count: 9},"
                       "{frame: 2, do: spawn, target: F},"
                       "{frame: 3, do: add_instances, target: F.T, at: [[5, 7, 0]]},"
                       "{frame: 4, do: destroy_instances, target: F.T, ids: [0]},"
                       "{frame: 5, do: destroy, target: F}",
                       "placed: false, "));
    EXPECT_THAT(stories_of(mesh), ElementsAre("2 survivor, 4 removed", "2 survivor, 5 absent",
                                              "3 survivor, 5 absent"));
    EXPECT_EQ(mesh.instances.at(2).point, (Point{5, 7, 0}));
}

TEST(MeshPicture, FollowsRegrowthAndClearing) {
    constexpr std::string_view kEvents =
        "{frame: 2, do: destroy_instances, target: F.T, ids: [0], regrow_after: 30ms},"
        "{frame: 6, do: clear_instances, target: F.T}";
    EXPECT_THAT(stories_of(mesh_in(forest("{count: 1}", kEvents))),
                ElementsAre("1 survivor, 2 removed, 4 absent", "4 survivor, 6 absent"));
    EXPECT_THAT(stories_of(mesh_in(forest("{count: 1, removal: scale_to_zero}", kEvents))),
                ElementsAre("1 survivor, 2 removed, 4 survivor, 6 absent"));
}

TEST(MeshPicture, AWindowStartsFromWhatHappenedBeforeItAndEndsAtItsLastFrame) {
    const std::string yaml = forest("{count: 3, removal: naive}", kStaleBlast);
    EXPECT_THAT(stories_of(mesh_in(yaml, {.asked = FrameRange{4, 5}})),
                ElementsAre("4 removed", "4 missed", "4 wrong"));
    EXPECT_THAT(stories_of(mesh_in(yaml, {.asked = FrameRange{1, 1}})),
                testing::Each("1 survivor"));
}

TEST(MeshPicture, EndsAsTheTraceDoesUnderEveryStrategy) {
    for (const Removal removal : all_of_enum<Removal>()) {
        const std::string yaml = forest(
            fmt::format("{{count: 30, removal: {}}}", word_for(removal)),
            "{frame: 1, every: 2, do: destroy_instances, target: F.T, indices: [3, 9, 3, 20]},"
            "{frame: 1, do: destroy_instances, target: F.T, ids: [12, 29], delay_frames: 3}");
        const Simulation run = simulate(yaml);
        const MeshPicture mesh = mesh_in(yaml);
        EXPECT_EQ(ending_as(mesh, Fate::WronglyRemoved), run.ids(MeshList::WronglyRemoved)) << yaml;
        EXPECT_EQ(ending_as(mesh, Fate::Missed), run.ids(MeshList::Missed)) << yaml;
        EXPECT_EQ(ending_as(mesh, Fate::Survivor).size() + ending_as(mesh, Fate::Missed).size(),
                  run.ids(MeshList::Survivors).size())
            << yaml;
    }
}

TEST(MeshPicture, ASampleKeepsTheFaultsAndCountsEveryInstance) {
    const MeshPicture mesh = mesh_in(forest("{count: 12000, removal: naive}", kStaleBlast));
    EXPECT_THAT(mesh.instances, SizeIs(10'000));
    EXPECT_THAT(ending_as(mesh, Fate::WronglyRemoved), ElementsAre(2));
    EXPECT_THAT(ending_as(mesh, Fate::Missed), ElementsAre(1));
    EXPECT_THAT(mesh.tallies.at(2), ElementsAre(0, 11'997, 1, 1, 1));
}

TEST(MeshPicture, OfTooManyMeshesTheFaultyAreKept) {
    const Scenario scenario = load(R"(
        frames: 1
        actors:
          - {name: F, count: 30, components: [{name: T, instances: {count: 3, removal: naive}}]}
        events:
          - {frame: 1, do: destroy_instances, target: F_29.T, indices: [0, 1]})");
    const RunPicture picture = picture_run(scenario, {}, {}).picture;
    EXPECT_EQ(picture.meshes.at(0).name, "F_29.T");
    EXPECT_EQ(picture.meshes_left_out, 30U - 24U);
}

}  // namespace
}  // namespace ticksim::test
