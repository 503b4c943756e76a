#include <nlohmann/json.hpp>

#include "tests/engine/instances/forest.hpp"
#include "tests/support/sandbox.hpp"

namespace ticksim::test {
namespace {

// What `ticksim compare` reports of the one mesh.
nlohmann::json compared(std::string_view instances, std::initializer_list<std::string_view> events,
                        std::string_view more = "frames: 6") {
    const Sandbox box;
    box.write("f.yaml", forest_yaml(instances, events, more));
    return nlohmann::json::parse(box.run("ticksim compare f.yaml --format json").out)
        .at("meshes")
        .at(0);
}

std::vector<std::string> right_strategies(const nlohmann::json& mesh) {
    std::vector<std::string> words;
    for (const auto& row : mesh.at("strategies")) {
        if (row.at("right") == true) {
            words.push_back(row.at("removal"));
        }
    }
    return words;
}

std::vector<std::string> advice_for(const nlohmann::json& mesh) {
    return mesh.at("recommendation").at("lines");
}

TEST(Compare, AStrategyThatScramblesTheGamesTableIsWrong) {
    const std::string_view event = "1 destroy_instances, handles: [1]";
    EXPECT_THAT(right_strategies(compared("count: 6, game_table: fixed", {event})),
                ElementsAre("scale_to_zero"));
    EXPECT_THAT(right_strategies(compared("count: 6, game_table: shift", {event})),
                ElementsAre("naive", "search", "scale_to_zero", "remove_instances"));
}

TEST(Compare, AnIndexOutOfRangeIsWrongOnlyWhereItIsFatal) {
    const std::string_view event = "1 destroy_instances, ids: [4, 4]";
    EXPECT_THAT(right_strategies(compared("count: 5", {event})), Contains("remove_instances"));
    EXPECT_THAT(right_strategies(compared("count: 5", {event}, "frames: 1\nengine: 5.1")),
                Contains("remove_instances"));
    EXPECT_THAT(right_strategies(compared("count: 5", {event}, "frames: 1\nengine: 5.6")),
                ElementsAre("search", "scale_to_zero", "by_id"));
}

TEST(Compare, RecommendsTheCheapestSafeChoice) {
    // Moving two entries costs as much as hiding two, and by_id is the safest at that price.
    EXPECT_THAT(
        advice_for(compared("count: 6, removal: naive", {"1 destroy_instances, ids: [1, 3]"})),
        ElementsAre("removal: by_id"));
    EXPECT_THAT(
        advice_for(compared("count: 6, removal: swap", {"1 destroy_instances, ids: [1, 3]"})),
        ElementsAre("removal: by_id"));  // `swap` is as cheap and as right, but only by luck.
    // Hiding costs the most that are hidden at once, and removing is free at the end of the array.
    EXPECT_THAT(
        advice_for(compared("count: 6, regrow_after: 20ms",
                            {"1 destroy_instances, ids: [1]", "4 destroy_instances, ids: [2]"})),
        ElementsAre("removal: scale_to_zero"));
    EXPECT_THAT(advice_for(compared(
                    "count: 6, removal: naive, game_table: fixed",
                    {"1 destroy_instances, handles: [5]", "2 destroy_instances, handles: [0]"})),
                ElementsAre("removal: by_id", "game_table: swap"));
}

// The table in docs/instances.md, which the search must arrive at by itself.
TEST(Compare, FindsWhichStrategiesAreSafeUnderEachKindOfPlay) {
    using Row = std::vector<std::string>;
    const Row stale{"safe", "breaks", "breaks", "breaks"};
    const Row sorted{"safe", "safe", "safe with dedupe", "breaks"};
    const Row safe(4, "safe");
    const std::map<std::string, Row> table{{"naive", stale},
                                           {"swap", stale},
                                           {"swap_descending", sorted},
                                           {"remove_instances", sorted},
                                           {"search", safe},
                                           {"by_id", safe},
                                           {"scale_to_zero", safe}};
    for (const char* instances : {"count: 6", "count: 6, hierarchical: true"}) {
        const auto mesh = compared(instances, {"1 destroy_instances, ids: [1]"});
        for (const auto& strategy : mesh.at("strategies")) {
            Row found;
            for (const PlayKind kind : all_of_enum<PlayKind>()) {
                found.push_back(strategy.at("under").at(std::string(word_for(kind))));
            }
            EXPECT_EQ(found, table.at(strategy.at("removal"))) << strategy.at("removal");
        }
    }
}

TEST(Compare, OffersNoCallThatTheEngineLacks) {
    const auto mesh = compared("count: 6, removal: naive", {"1 destroy_instances, ids: [4, 5]"},
                               "frames: 1\nengine: 4.27");
    EXPECT_THAT(mesh.at("alternatives"), Not(IsEmpty()));
    for (const auto& row : mesh.at("alternatives")) {
        EXPECT_EQ(row.at("remove_at_swap"), false);
        EXPECT_NE(row.at("removal"), "remove_instances");
    }
    EXPECT_THAT(advice_for(mesh), ElementsAre("removal: swap_descending"));
}

TEST(Compare, TheRecommendationIsRightWhenItIsPasted) {
    for (int seed = 1; seed <= 4; ++seed) {
        const std::string blasts = fmt::format(
            "1 destroy_instances, every: 1, until: 5, delay_frames: {}, sphere: {{center: "
            "{{random: {{seed: "
            "{}}}}}, radius: 120}}",
            seed % 2, seed);
        const std::string_view grid = "grid: {size: [6, 6]}, custom_data: true";
        const auto mesh =
            compared(fmt::format("{}, removal: naive, game_table: fixed", grid), {blasts});
        EXPECT_EQ(mesh.at("strategies").at(0).at("right"), false);
        const std::string advice = listed(advice_for(mesh));
        const auto run =
            play_forest(fmt::format("{}, {}{}", grid, advice,
                                    advice.find("game_table") == npos ? ", game_table: fixed" : ""),
                        {blasts});
        EXPECT_THAT(run.warnings, IsEmpty()) << seed;
    }
}

TEST(Compare, KeepsTheSevenStrategiesApartFromTheAlternatives) {
    const auto mesh = compared("count: 6, removal: naive, game_table: swap",
                               {"1 destroy_instances, handles: [1, 1]"});
    EXPECT_THAT(mesh.at("strategies"), SizeIs(7));
    // Three strategies take both flags, three take dedupe and by_id neither; each with three
    // tables.
    EXPECT_THAT(mesh.at("alternatives"), SizeIs((3 * 4 + 3 * 2 + 1) * 3 - 7));
    std::vector<std::string> right_with_naive;
    for (const auto& row : mesh.at("alternatives")) {
        if (row.at("removal") == "naive" && row.at("right") == true) {
            right_with_naive.push_back(fmt::format("{} {} {}", row.at("dedupe").dump(),
                                                   row.at("remove_at_swap").dump(),
                                                   row.at("game_table").dump()));
        }
    }
    EXPECT_THAT(right_with_naive, ElementsAre(R"(true false "shift")", R"(true true "swap")"));
    EXPECT_EQ(mesh.at("recommendation").at("lines"), nlohmann::json::array({"removal: by_id"}));
}

}  // namespace
}  // namespace ticksim::test
