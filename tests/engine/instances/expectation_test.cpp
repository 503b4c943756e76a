#include "tests/engine/instances/forest.hpp"

namespace ticksim::test {
namespace {

// Indices 1 and 4 of five, under `removal`.
std::vector<std::string> failures_of(std::string_view removal, std::string_view claims) {
    return play_forest(fmt::format("count: 5, removal: {}", removal),
                       {"1 destroy_instances, indices: [1, 4]"},
                       fmt::format("frames: 1\nexpect: {{mesh: F.T, {}}}", claims))
        .failures;
}

TEST(MeshExpectation, BoundsTheCostAndTheIndicesOutOfRange) {
    EXPECT_THAT(failures_of("naive", "moved: 3, compared: 0, submitted: 4, out_of_range: 1"),
                IsEmpty());
    EXPECT_THAT(failures_of("search", "moved: {max: 3}, compared: {min: 6, max: 6}"), IsEmpty());
    EXPECT_THAT(failures_of("naive", "out_of_range: 0"), ElementsAre(HasSubstr("but it has 1")));
    EXPECT_THAT(failures_of("scale_to_zero", "submitted: {max: 3}"),
                ElementsAre(AllOf(HasSubstr("at most 3 submitted"), HasSubstr("but it has 5"))));
}

TEST(MeshExpectation, ALengthCanBeARangeAndAnEmptyListCanBeNone) {
    EXPECT_THAT(failures_of("by_id", "survivors: {min: 3}, wrongly_removed: none"), IsEmpty());
    EXPECT_THAT(failures_of("by_id", "survivors: {min: 4}"), SizeIs(1));
    EXPECT_THAT(failures_of("naive", "missed: None"), ElementsAre(HasSubstr("unexpected: 4")));
}

TEST(MeshExpectation, NamesALargeIdAsItWasWritten) {
    EXPECT_THAT(failures_of("by_id", "survivors: [0, 2, 3, 123456789012]"),
                ElementsAre(HasSubstr("lacking: 123456789012")));
}

TEST(MeshExpectation, FailsOnAListThatTheMeshDoesNotKeep) {
    EXPECT_THAT(failures_of("swap", "wrong_custom_data: []"),
                ElementsAre(HasSubstr("'custom_data: true'")));
    EXPECT_THAT(failures_of("swap", "wrong_game_data: 0"), ElementsAre(HasSubstr("'game_table'")));
    EXPECT_THAT(failures_of("by_id, custom_data: true, game_table: swap",
                            "wrong_custom_data: [], wrong_game_data: []"),
                IsEmpty());
}

TEST(MeshExpectation, APatternOverAClassMeansThoseSpawned) {
    const auto failures = [](int survivors) {
        return simulate(fmt::format(R"(
            frames: 3
            classes: {{Bush: {{components: {{name: Leaves, instances: {{count: 4}}}}}}}}
            events: {{frame: 1, every: 1, do: spawn, class: Bush}}
            expect: {{mesh: Bush_*.Leaves, survivors: {}}})",
                                    survivors))
            .failures;
    };
    EXPECT_THAT(failures(4), IsEmpty());
    EXPECT_THAT(failures(3), ElementsAre(HasSubstr("it has 4")));
}

}  // namespace
}  // namespace ticksim::test
