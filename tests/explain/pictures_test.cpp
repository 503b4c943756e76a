// What goes on a page, read from the data that it holds. tests/scripts/page_test.py has how it
// looks.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/base/text.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

using PageData = nlohmann::json;

PageData data_in(const std::string& page) {
    constexpr std::string_view kTag = R"(type="application/json">)";
    const std::size_t start = page.find(kTag) + kTag.size();
    return PageData::parse(page.substr(start, page.find('<', start) - start));
}

PageData page_of(std::string_view yaml, std::string_view options = "") {
    const Sandbox box;
    box.write("s.yaml", yaml);
    return data_in(box.run(fmt::format("ticksim run s.yaml --format html {}", options)).out);
}

std::vector<std::string> row_names_of(const PageData& page) {
    return page.at("timeline").at("rows");
}

std::pair<int, int> window_of(const PageData& page) {
    const PageData& frames = page.at("timeline").at("frames");
    return {frames.front().at("number"), frames.back().at("number")};
}

constexpr std::string_view kLongRunWithSpike = R"(
frames: 1800
actors:
  - {name: Player, tick: true}
  - {name: Scenery}
  - {name: Spark, count: 4, placed: false, tick: true}
events:
  - {frame: 1000, do: spawn, target: Spark_*}
  - {frame: 1001, do: destroy, target: Spark_*})";

// Its 10,000 ticks a frame leave room for 200 frames.
std::pair<int, int> window_with_fault_in(int frame) {
    return window_of(page_of(fmt::format(
        "{{frames: 410, actors: {{name: A, count: 10000, tick: true}}, expect: {{tick: A_0, frame: "
        "{}, dt: 1}}}}",
        frame)));
}

TEST(PageWindow, IsAllThatFitsOrWhatIsAskedFor) {
    EXPECT_THAT(window_of(page_of(kLongRunWithSpike)), testing::Pair(1, 1'800));
    EXPECT_THAT(window_of(page_of(kLongRunWithSpike, "--window 7-1500")), testing::Pair(7, 1'500));
}

TEST(PageWindow, OfALargeLevelStartsBeforeItsFault) {
    EXPECT_THAT(window_with_fault_in(205), testing::Pair(201, 400));
    EXPECT_THAT(window_with_fault_in(410), testing::Pair(211, 410));
}

TEST(PageWindow, TheOverviewKeepsASpikeOutsideIt) {
    const PageData overview = page_of(kLongRunWithSpike, "--window 1-9").at("overview");
    EXPECT_EQ(overview.at("busiestFrame"), 1'000);
    const std::vector<int> bars = overview.at("bars");
    ASSERT_THAT(bars, SizeIs(600));
    EXPECT_THAT(std::span(bars).subspan(332, 3), ElementsAre(1, 5, 1));
}

TEST(PageWindow, OfTooManyRowsTheRecordedAreKept) {
    const PageData page = page_of(R"(
        frames: 1
        actors: [{name: A, count: 20001, tick: true}, {name: Last, tick: true}]
        record: {ticks: [Last]})");
    const std::vector<std::string> rows = row_names_of(page);
    EXPECT_THAT(std::span(rows).last(2), ElementsAre("A_19998", "Last"));
    EXPECT_EQ(page.at("timeline").at("rowsLeftOut"), 2);
}

TEST(PageWindow, ActorsThatFollowOneAnotherHaveRowsOfTheirOwn) {
    const PageData page = page_of(R"(
        frames: 50
        classes: {Spark: {tick: true, events: [{by: self, do: destroy, target: self}]}}
        actors: [{name: Idle, tick: {start_enabled: false}}]
        events: [{frame: 1, every: 1, do: spawn, class: Spark}])",
                                  "--window 40-42");
    EXPECT_THAT(row_names_of(page), ElementsAre("Idle", "Spark_39", "Spark_40", "Spark_41"));
}

TEST(PageWindow, ASpawnedActorHasARowOnlyWhereItTicks) {
    EXPECT_THAT(row_names_of(page_of(kLongRunWithSpike, "--window 1-999")), ElementsAre("Player"));
    EXPECT_THAT(row_names_of(page_of(kLongRunWithSpike)), SizeIs(5));
}

TEST(PageWindow, OpensAtTheFirstFaultOfAnyKind) {
    for (const char* fault :
         {"expect: {tick: A, frame: 700, dt: 1}",
          "events: {frame: 700, do: enable_tick, target: A}",
          "events: {frame: 700, do: set_time_dilation, value: 100}",
          "events: {frame: 700, do: destroy_instances, target: A.T, ids: [0, 1]}"}) {
        const PageData page = page_of(
            fmt::format("frames: 2000\nactors: {{name: A, tick: true, components: {{name: T, "
                        "instances: {{count: "
                        "4, removal: naive}}}}}}\n{}",
                        fault));
        EXPECT_EQ(page.at("opensAt"), 700) << fault;
        const PageData& findings = page.at("findings");
        const bool has_finding = std::any_of(
            findings.begin(), findings.end(),
            [](const PageData& finding) { return finding.at("ranges").at(0).at(0) == 700; });
        const PageData& notes = page.at("timeline").at("frames").at(699).at("notes");
        EXPECT_TRUE(has_finding || notes.at(0).at("kind") == "warning") << fault;
    }
}

TEST(PictureOptions, BadValuesAreRefusedAndNothingIsWritten) {
    const Sandbox box;
    box.write("s.yaml", kLongRunWithSpike);
    const std::map<std::string, std::string> complaints{
        {"html --window 5", "but it is '5'"},
        {"html --window 9-3", "such as 100-200"},
        {"html --window 0-3", "such as 100-200"},
        {"html --window 1-2-3", "such as 100-200"},
        {"html --window 1801-1802", "the run has 1800 frames"},
        {"dot --frame 1801", "from 1 to 1800"},
        {"dot --frame two", "from 1 to 1800"},
        {"dot --only Plyer", "did you mean 'Player'?"},
        {"dot --only Player --only Scenery", "'Scenery' matches nothing that can tick"},
        {"dot --only ''", "matches nothing that can tick"}};
    for (const auto& [options, complaint] : complaints) {
        const Result result =
            box.run(fmt::format("ticksim run s.yaml -o out --format {}", options));
        EXPECT_EQ(result.exit, 2) << options;
        EXPECT_THAT(result.err, HasSubstr(complaint));
        EXPECT_FALSE(box.has("out")) << options;
    }
}

TEST(PictureOptions, ExpectationsAreJudgedBeyondThePicture) {
    const Sandbox box;
    box.write("s.yaml",
              fmt::format("{}\nexpect: [{{tick: Spark_*, count: 0}}]", kLongRunWithSpike));
    for (const std::string_view format : {"html", "dot"}) {
        EXPECT_EQ(box.run(fmt::format("ticksim run s.yaml -o {} --format {}", format, format)).exit,
                  1);
        EXPECT_THAT(box.read(format), HasSubstr("Player"));
    }
}

std::string forest(std::string_view instances, std::string_view events,
                   std::string_view actor = "") {
    return fmt::format(
        "frames: 6\nactors:\n  - {{name: F, {}components: [{{name: T, instances: {}}}]}}\nevents: "
        "[{}]\n",
        actor, instances, events);
}

PageData mesh_in(std::string_view yaml, std::string_view options = "") {
    return page_of(yaml, options).at("meshes").at(0);
}

// Each instance as "1 survivor, 3 removed". The page has its id, x, y, z, and then frames and
// fates.
std::vector<std::string> stories_of(const PageData& mesh) {
    std::vector<std::string> stories;
    for (const PageData& instance : mesh.at("instances")) {
        std::vector<std::string> changes;
        for (std::size_t at = 4; at < instance.size(); at += 2) {
            changes.push_back(
                fmt::format("{} {}", instance[at].dump(), word_for(instance[at + 1].get<Fate>())));
        }
        stories.push_back(listed(changes));
    }
    return stories;
}

std::vector<std::uint32_t> ending_as(const PageData& mesh, Fate fate) {
    std::vector<std::uint32_t> ids;
    for (const PageData& instance : mesh.at("instances")) {
        if (instance.back().get<Fate>() == fate) {
            ids.push_back(instance.front());
        }
    }
    return ids;
}

// How many instances have each fate, at the start and after each frame that changes one.
std::vector<int> tally_of(const PageData& mesh, std::size_t index) {
    return mesh.at("tallies").at(index).at("counts");
}

constexpr std::string_view kStaleBlast =
    "{frame: 2, do: destroy_instances, target: F.T, indices: [0, 1]}";

TEST(MeshPicture, TellsTheFourFatesApart) {
    const PageData mesh = mesh_in(forest("{count: 4, removal: naive}", kStaleBlast));
    EXPECT_THAT(stories_of(mesh), ElementsAre("1 survivor, 2 removed", "1 survivor, 2 missed",
                                              "1 survivor, 2 wrong", "1 survivor"));
    EXPECT_THAT(tally_of(mesh, 0), ElementsAre(0, 4, 0, 0, 0));
    EXPECT_THAT(tally_of(mesh, 1), ElementsAre(0, 1, 1, 1, 1));
    EXPECT_THAT(mesh.at("faults").get<std::vector<std::string>>(),
                ElementsAre("instance 2 wrongly removed", "instance 1 missed"));
}

TEST(MeshPicture, AMissedInstanceThatGoesLaterWasRemovedAsMeant) {
    const PageData mesh =
        mesh_in(forest("{count: 4, removal: naive}",
                       fmt::format("{}, {{frame: 5, do: destroy_instances, target: F.T, ids: [1]}}",
                                   kStaleBlast)));
    EXPECT_EQ(stories_of(mesh).at(1), "1 survivor, 2 missed, 5 removed");
}

TEST(MeshPicture, FollowsSpawningAddingAndDestroying) {
    const PageData mesh =
        mesh_in(forest("{count: 2}",
                       "{frame: 1, do: add_instances, target: F.T, count: 9},"
                       "{frame: 2, do: spawn, target: F},"
                       "{frame: 3, do: add_instances, target: F.T, at: [[5, 7, 0]]},"
                       "{frame: 4, do: destroy_instances, target: F.T, ids: [0]},"
                       "{frame: 5, do: destroy, target: F}",
                       "placed: false, "));
    EXPECT_THAT(stories_of(mesh), ElementsAre("2 survivor, 4 removed", "2 survivor, 5 absent",
                                              "3 survivor, 5 absent"));
    const std::vector<double> added = mesh.at("instances").at(2);
    EXPECT_THAT(std::span(added).subspan(1, 3), ElementsAre(5, 7, 0));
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
    EXPECT_THAT(stories_of(mesh_in(yaml, "--window 4-5")),
                ElementsAre("4 removed", "4 missed", "4 wrong"));
    EXPECT_THAT(stories_of(mesh_in(yaml, "--window 1-1")), testing::Each("1 survivor"));
}

TEST(MeshPicture, EndsAsTheTraceDoesUnderEveryStrategy) {
    for (const Removal removal : all_of_enum<Removal>()) {
        const std::string yaml = forest(
            fmt::format("{{count: 30, removal: {}}}", word_for(removal)),
            "{frame: 1, every: 2, do: destroy_instances, target: F.T, indices: [3, 9, 3, 20]},"
            "{frame: 1, do: destroy_instances, target: F.T, ids: [12, 29], delay_frames: 3}");
        const Simulation run = simulate(yaml);
        const PageData mesh = mesh_in(yaml);
        EXPECT_EQ(ending_as(mesh, Fate::WronglyRemoved), run.ids(MeshList::WronglyRemoved)) << yaml;
        EXPECT_EQ(ending_as(mesh, Fate::Missed), run.ids(MeshList::Missed)) << yaml;
        EXPECT_EQ(ending_as(mesh, Fate::Survivor).size() + ending_as(mesh, Fate::Missed).size(),
                  run.ids(MeshList::Survivors).size())
            << yaml;
    }
}

TEST(MeshPicture, ASampleKeepsTheFaultsAndCountsEveryInstance) {
    const PageData mesh = mesh_in(forest("{count: 12000, removal: naive}", kStaleBlast));
    EXPECT_EQ(mesh.at("instances").size(), 10'000U);
    EXPECT_THAT(ending_as(mesh, Fate::WronglyRemoved), ElementsAre(2));
    EXPECT_THAT(ending_as(mesh, Fate::Missed), ElementsAre(1));
    EXPECT_THAT(tally_of(mesh, 1), ElementsAre(0, 11'997, 1, 1, 1));
}

TEST(MeshPicture, OfTooManyMeshesTheFaultyAreKept) {
    const PageData page = page_of(R"(
        frames: 1
        actors:
          - {name: F, count: 30, components: [{name: T, instances: {count: 3, removal: naive}}]}
        events:
          - {frame: 1, do: destroy_instances, target: F_29.T, indices: [0, 1]})");
    EXPECT_EQ(page.at("meshes").at(0).at("name"), "F_29.T");
    EXPECT_EQ(page.at("meshesLeftOut"), 30 - 24);
}

// Where the report of `check` sets the golden file of `before` beside a run of `after`, or null.
PageData diverge(std::string_view before, std::string_view after, std::string_view options = "") {
    const Sandbox box;
    box.write("golden/s.json", trace_of(before));
    box.write("scenarios/s.yaml", after);
    const Result result = box.run(fmt::format("ticksim check --report report {}", options));
    return result.exit == 0 ? PageData()
                            : data_in(box.read("report/s.html")).at("heading").at("sideBySide");
}

// Each row as "mark: golden | run".
std::vector<std::string> rows_of(const PageData& sides) {
    std::vector<std::string> rows;
    for (const PageData& row : sides.at("rows")) {
        rows.push_back(fmt::format("{}: {}|{}", row.at("mark").get<std::string>(),
                                   row.at("golden").at(1).get<std::string>(),
                                   row.at("run").at(1).get<std::string>()));
    }
    return rows;
}

std::string ticking(std::string_view names, std::string_view rest = "frames: 1") {
    std::string yaml = fmt::format("{}\nactors:\n", rest);
    for (const std::string_view name : split(names, ' ')) {
        yaml += fmt::format("  - {{name: {}, tick: true}}\n", name);
    }
    return yaml;
}

TEST(Divergence, MarksWhatIsGoneNewAndMoved) {
    EXPECT_THAT(rows_of(diverge(ticking("A B C D E"), ticking("B C A E F"))),
                ElementsAre("same: frame 1|frame 1", "moved: A|", "same: B|B", "same: C|C",
                            "moved: |A", "gone: D|", "same: E|E", "new: |F"));
}

TEST(Divergence, IsTheFirstFrameThatDiffers) {
    const auto sides = diverge(
        ticking("A", "frames: 9"),
        ticking("A",
                "frames: 9\nevents: [{frame: 4, do: set_group, target: A, value: PostPhysics}]"));
    EXPECT_EQ(sides.at("frame"), 4);
    EXPECT_THAT(rows_of(sides), ElementsAre("same: frame 4|frame 4", "changed: A|A",
                                            "new: |the event 'set_group A to PostPhysics'"));
}

TEST(Divergence, AFrameMayBeOnOneSideOnly) {
    const std::string two = ticking("A", "frames: 2");
    EXPECT_THAT(rows_of(diverge(two, ticking("A"))), ElementsAre("gone: frame 2|", "gone: A|"));
    EXPECT_THAT(rows_of(diverge(ticking("A"), two)), ElementsAre("new: |frame 2", "new: |A"));
    EXPECT_EQ(diverge(two, ticking("A", "frames: 2\nrecord: {frames: [2]}")).at("frame"), 1);
}

TEST(Divergence, PassesOverLuckOnlyIfAsked) {
    const std::string before = ticking("A B", "frames: 5");
    const std::string after = ticking("B A", "frames: 5\npauses: [{from: 3}]");
    EXPECT_EQ(diverge(before, after).at("frame"), 1);
    EXPECT_EQ(diverge(before, after, "--ignore-luck").at("frame"), 3);
}

TEST(Divergence, ADigestStandsBesideADigest) {
    const std::string_view digest = "frames: 1\nrecord: {detail: digest}";
    EXPECT_THAT(rows_of(diverge(ticking("A", digest), ticking("B"))),
                Contains("changed: ticks|ticks"));
    EXPECT_EQ(diverge(ticking("A", digest), ticking("A")), nullptr);
}

TEST(Divergence, MayLieOnlyInTheFinalStateOfAMesh) {
    const auto mesh_of = [](int count) {
        return fmt::format(
            "frames: 1\nactors: [{{name: F, components: [{{name: T, instances: {{count: {}}}}}]}}]",
            count);
    };
    const auto sides = diverge(mesh_of(2), mesh_of(3));
    EXPECT_EQ(sides.at("frame"), nullptr);
    EXPECT_THAT(rows_of(sides), ElementsAre("changed: F.T|F.T"));
}

TEST(Divergence, LongListsShowTheIdsThatDiffer) {
    const auto without = [](int id) {
        return fmt::format(
            "{{frames: 1, record: {{frames: []}}, actors: {{name: F, components: {{name: T, "
            "instances: {{count: 100}}}}}},"
            " events: {{frame: 1, do: destroy_instances, target: F.T, ids: {}}}}}",
            id);
    };
    const PageData row = diverge(without(70), without(71)).at("rows").at(0);
    EXPECT_THAT(row.at("golden").at(2).get<std::string>(), testing::EndsWith("only here: 71"));
    EXPECT_THAT(row.at("run").at(2).get<std::string>(), testing::EndsWith("only here: 70"));
}

TEST(Divergence, OfSummariesIsEntryByEntry) {
    const std::string_view summary = "frames: 2\nrecord: {detail: summary}";
    EXPECT_THAT(rows_of(diverge(ticking("A", summary), ticking("A B", summary))),
                ElementsAre("same: the run|the run", "same: A|A", "new: |B"));
}

TEST(Divergence, SkipsEqualLinesFarFromADifferenceAndStopsAtAThousandRows) {
    const auto crowd = [](int count) {
        return fmt::format("frames: 1\nactors: [{{name: A, tick: true, count: {}}}]", count);
    };
    const std::vector<std::string> rows = rows_of(diverge(crowd(107), crowd(1'200)));
    ASSERT_THAT(rows, SizeIs(1'001));
    EXPECT_EQ(rows.front(), "skipped: 100 equal lines|");
    EXPECT_EQ(rows.at(9), "new: |A_107");
    EXPECT_EQ(rows.back(), "skipped: 102 more lines|");
}

TEST(Divergence, OfAnyTwoScenariosHasARowThatDiffers) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        EXPECT_THAT(rows_of(diverge(random_scenario(seed), random_scenario(seed + 1))),
                    Contains(testing::ContainsRegex("^(changed|moved|gone|new): ")))
            << seed;
    }
}

}  // namespace
}  // namespace ticksim::test
