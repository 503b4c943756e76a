#include "sim/engine/instances/positions.hpp"
#include "tests/engine/instances/forest.hpp"
#include "tests/support/sandbox.hpp"

namespace ticksim::test {
namespace {

std::string spell_positions(const Scenario& scenario) {
    Positions positions;
    positions.add(scenario.meshes[MeshId{0}].placement);
    std::vector<std::string> points;
    for (const InstanceId id : IdRange<InstanceId>{.last = id_at<InstanceId>(positions.size())}) {
        points.push_back(
            fmt::format("{} {} {}", positions[id].x, positions[id].y, positions[id].z));
    }
    return listed(points);
}

std::string placed(std::string_view instances) {
    return spell_positions(load(forest_yaml(instances, {})));
}

std::string block_list(std::initializer_list<std::string_view> rows) {
    std::string yaml =
        "frames: 1\nactors:\n- name: F\n  components:\n  - name: T\n    instances:\n      at:\n";
    for (const std::string_view row : rows) {
        yaml += fmt::format("      - {}\n", row);
    }
    return yaml;
}

TEST(Placement, AGridStartsAtItsOrigin) {
    EXPECT_EQ(placed("grid: {size: [2, 2], spacing: 10, origin: [5, -5, 7]}"),
              "5 -5 7, 15 -5 7, 5 5 7, 15 5 7");
}

TEST(Placement, AScatterFollowsSplitMix64) {
    // From a seed of 0 it gives e220a8397b1dcdaf, 6e789e6aa1b965f4 and 06c45d188009454f. A box of
    // side 2^20 turns the top 20 of their low 53 bits into the whole part of each coordinate.
    Positions positions;
    positions.add(Scatter{.count = 1, .box = {{}, {1 << 20, 1 << 20, 1 << 20}}, .seed = 0});
    const Point point = positions[InstanceId{0}];
    EXPECT_EQ(static_cast<std::uint64_t>(point.x), (0xe220a8397b1dcdafU >> 33U) & 0xFFFFFU);
    EXPECT_EQ(static_cast<std::uint64_t>(point.y), (0x6e789e6aa1b965f4U >> 33U) & 0xFFFFFU);
    EXPECT_EQ(static_cast<std::uint64_t>(point.z), (0x06c45d188009454fU >> 33U) & 0xFFFFFU);
}

TEST(Placement, AScatterFillsItsBoxAndDiffersBySeed) {
    const auto run = play_forest("scatter: {count: 400, min: [-10, 0, 5], max: [10, 10, 5]}",
                                 {"1 destroy_instances, box: {min: [-10, 0, 5], max: [0, 10, 5]}",
                                  "2 destroy_instances, box: {min: [0, 0, 5], max: [10, 10, 5]}"});
    EXPECT_NEAR(static_cast<double>(run.frame(1).removals.at(0).removed.size()), 200, 40);
    EXPECT_THAT(run.ids(MeshList::Survivors), IsEmpty());
    EXPECT_NE(placed("scatter: {count: 1, min: [0, 0, 0], max: [9, 9, 9], seed: 2}"),
              placed("scatter: {count: 1, min: [0, 0, 0], max: [9, 9, 9]}"));
}

TEST(Placement, RowsOfThreeNumbersArePoints) {
    EXPECT_EQ(spell_positions(load(block_list({"150,25,0", "300, 40.5, 1", "(X=1,Y=2,Z=3)"}))),
              "150 25 0, 300 40.5 1, 1 2 3");
    EXPECT_EQ(spell_positions(load(block_list({"150,25", "300", "0"}))), "150.25 300 0");
}

TEST(Placement, RowsOfTwoNumbersAreRefused) {
    EXPECT_THAT(
        errors_of(block_list({"150,25", "300,40", "500,60"})),
        ElementsAre(AllOf(HasSubstr("three points"), HasSubstr("[150.25, 300.40, 500.60]"))));
    EXPECT_THAT(errors_of(block_list({"150,25", "300,40"})),
                AllOf(SizeIs(2), testing::Each(HasSubstr("give x, y and z"))));
}

TEST(Placement, ACopiedVectorIsAPointAndInBracesNeedsQuotes) {
    EXPECT_EQ(placed("at: '(X=1.0,Y=2.0,Z=3.0)'"), "1 2 3");
    const auto blast_at = [](std::string_view center) {
        return errors_of(forest_yaml(
            "count: 1",
            {fmt::format("1 destroy_instances, sphere: {{center: {}, radius: 1}}", center)}));
    };
    EXPECT_THAT(blast_at("'(X=1.0,Y=0,Z=0)'"), IsEmpty());
    EXPECT_THAT(blast_at("(X=1.0,Y=0,Z=0)"), ElementsAre(HasSubstr("in quotes")));
}

// The forest in a CSV file, or the program's complaint.
std::string from_csv(std::string_view csv) {
    LoadOptions options;
    options.read_file = [csv](const std::string& /*path*/) {
        return FileContent{std::string(csv)};
    };
    const LoadResult loaded = load_scenario(forest_yaml("at: {csv: trees.csv}", {}), options);
    if (!loaded.is_valid) {
        EXPECT_THAT(loaded.diagnostics, SizeIs(1));
        return loaded.diagnostics.at(0).message;
    }
    return spell_positions(loaded.scenario);
}

TEST(CsvPlacement, EveryExportOfOneSheetGivesOneForest) {
    for (const std::string_view csv : {
             "X,Y,Z\n1250.5,-20,0\n3,4.125,5\n",
             "\xEF\xBB\xBFx;y;z\r\n1250,5;-20;0\r\n3;4,125;5",
             "Name\tZ\tY\tX\nOak\t0\t-20\t1250.5\nElm\t5\t4.125\t3\n",
             R"(Trees, the "north

Name,X,Y,Z,Note
,,,,
"Oak, old",1250.5,-20,0,"two
lines"

"5"" elm", 3 , 4.125 , 5
)",
             "sep=;\nX;Y;Z;\n1.250,5;-20;0;\nX;Y;Z;\n3;4,125;5;\n",
             "\"X\",\"Y\",\"Z\"\n\"1,250.5\",\"-20\",\"0\"\n\"3\",\"4.125\",\"5\"\n",
             "X,Y,Z\n\"1 250,5\",-20,0\n3,\"4,125\",5,,\n",
             "X;Y;Z\n3;4.125;5\n1.2505E+03;-20;0\n",
         }) {
        EXPECT_THAT(from_csv(csv),
                    testing::AnyOf("1250.5 -20 0, 3 4.125 5", "3 4.125 5, 1250.5 -20 0"))
            << csv;
    }
}

TEST(CsvPlacement, WhatIsWrongOrAmbiguousNamesItsRow) {
    const std::map<std::string_view, std::string_view> complaints{
        {"X,Y,Z\n1,2,3\n1,5,2,5,0\n", "row 3: it has 5 cells, but the header has 3"},
        {"X,Y,Z\n1,2\n", "row 2: it has 2 cells"},
        {"Title\nX,Y,Z\n\n1,,3\n", "row 4: Y must be a number, but it is empty"},
        {"X,Y,Z\n1,2,1/2\n", "row 2: Z must be a number, but it is '1/2'"},
        {"X,Y,Z\n1,2,1e99\n", "row 2: Z must be a number within the limit"},
        {"X,Y,Z\n\"1,250\",2,3\n", "row 2: the ',' in '1,250' could mark thousands or decimals"},
        {"X;Y;Z\n1,5;2;3\n1.250;2;3\n", "row 3: the '.' in '1.250' could mark"},
        {"X;Y;Z\n1,5;2;3\n1.5;2;3\n", "row 3: '1.5' takes '.' for the decimal mark, but row 2"},
        {"X,Y,Z,x\n1,2,3,4\n", "row 1: two columns are named X"},
        {"Trees\nX,Y,Height\n1,2,3\n", "row 2: this header names only two"},
        {"N,X,Y,Z\na,1,2,3\nTotal,1,2,3\n", "row 3: this looks like a row of totals"},
        {"X,Y,Z,N\n1,2,3,\"Oak\n4,5,6,Elm\n", "row 2: this quote is never closed"},
        {"1,2,3\n", "this file has no header row"},
        {"", "this file has no header row"},
        {"X,Y,Z\n\n", "this file has no row of numbers"}};
    for (const auto& [csv, complaint] : complaints) {
        EXPECT_THAT(from_csv(csv), StartsWith(std::string(complaint)));
    }
}

TEST(CsvPlacement, TheFileIsFoundBesideTheScenarioAndShownInErrors) {
    const Sandbox box;
    box.write("level/s.yaml", forest_yaml("at: {csv: data/trees.csv}", {}));
    EXPECT_THAT(box.run("ticksim run level/s.yaml").err, HasSubstr("trees.csv"));
    box.write("level/data/trees.csv", "X,Y,Z\n1,2,oak\n");
    EXPECT_THAT(box.run("ticksim run level/s.yaml").err, HasSubstr("trees.csv:2:5: error: row 2"));
    box.write("level/data/trees.csv", "X,Y,Z\n1,2,3\n4,5,6\n");
    EXPECT_THAT(box.run("ticksim run level/s.yaml").out, HasSubstr(R"("survivors": [0, 1])"));
}

}  // namespace
}  // namespace ticksim::test
