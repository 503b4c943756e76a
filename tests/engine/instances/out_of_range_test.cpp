#include "sim/model/phrases.hpp"
#include "tests/engine/instances/forest.hpp"

namespace ticksim::test {
namespace {

// The versions in which these indices, on a mesh of five, are fatal.
std::vector<std::string> fatal_in(std::string_view settings, std::string_view indices) {
    std::vector<std::string> versions;
    for (const char* version : {"4.27", "5.5", "5.6", "5.8"}) {
        const auto run = play_forest(fmt::format("count: 5, {}", settings),
                                     {fmt::format("1 destroy_instances, indices: {}", indices)},
                                     fmt::format("frames: 1\nengine: {}", version));
        EXPECT_EQ(run.meshes.at(0).out_of_range.count, 1U) << settings;
        if (run.meshes.at(0).out_of_range.is_fatal) {
            versions.emplace_back(version);
        }
    }
    return versions;
}

TEST(OutOfRange, IsCountedInEveryVersionAndFatalInSome) {
    EXPECT_THAT(fatal_in("removal: naive", "[1, 4]"), ElementsAre("5.5", "5.6"));
    EXPECT_THAT(fatal_in("removal: naive, remove_at_swap: true", "[1, 4]"),
                ElementsAre("5.5", "5.6"));
    EXPECT_THAT(fatal_in("removal: naive, hierarchical: true", "[1, 4]"), IsEmpty());
    EXPECT_THAT(fatal_in("removal: remove_instances", "[4, 4]"), ElementsAre("5.5", "5.6"));
    EXPECT_THAT(fatal_in("removal: remove_instances, hierarchical: true", "[4, 4]"),
                ElementsAre("4.27", "5.5", "5.6"));
    EXPECT_THAT(fatal_in("removal: remove_instances, hierarchical: true", "[0, 5]"), IsEmpty());
    EXPECT_THAT(fatal_in("removal: swap", "[1, 4]"), IsEmpty());
    EXPECT_THAT(fatal_in("removal: scale_to_zero", "[-1]"), IsEmpty());
}

TEST(OutOfRange, MakesAMeshWrongOnlyWhereItIsFatal) {
    const auto last_hit_twice = [](std::string_view engine) {
        return play_forest("count: 5, removal: remove_instances",
                           {"1 destroy_instances, ids: [4, 4]"},
                           fmt::format("frames: 1\nengine: {}", engine));
    };
    EXPECT_TRUE(is_right(last_hit_twice("5.8").meshes.at(0)));
    EXPECT_FALSE(is_right(last_hit_twice("5.6").meshes.at(0)));
    EXPECT_THAT(
        last_hit_twice("5.8").warnings,
        ElementsAre(AllOf(HasSubstr("index 4 is out of range at its turn in frame 1, when "
                                    "F.T has 4 entries"),
                          HasSubstr("fatal in Unreal 5.5 and 5.6"), HasSubstr("5.8, ignores"))));
    EXPECT_THAT(last_hit_twice("5.3").warnings, ElementsAre(HasSubstr("inferred from 5.5")));
}

TEST(OutOfRange, TheWarningNamesTheIndexThatWouldCrash) {
    const auto run = play_forest(
        "count: 5, removal: remove_instances",
        {"1 destroy_instances, indices: [4, 9]", "2 destroy_instances, indices: [4, 4]"});
    EXPECT_THAT(run.warnings, ElementsAre(AllOf(HasSubstr("index 4 "), HasSubstr("frame 2"),
                                                HasSubstr("2 times"))));
}

TEST(OutOfRange, StaysOutOfTheTraceAndNeverHappensWithoutIndices) {
    const std::string_view event = "1 destroy_instances, ids: [4, 4]";
    ASSERT_THAT(play_forest("count: 5, removal: naive", {event}).warnings, SizeIs(1));
    EXPECT_THAT(trace_of(forest_yaml("count: 5, removal: naive", {event})),
                AllOf(HasSubstr(word_for(MeshCount::Moved)),
                      Not(HasSubstr(word_for(MeshCount::OutOfRange)))));
    EXPECT_THAT(play_forest("count: 5, removal: search", {event}).warnings, IsEmpty());
    EXPECT_THAT(play_forest("count: 5, removal: by_id", {event}).warnings, IsEmpty());
}

}  // namespace
}  // namespace ticksim::test
