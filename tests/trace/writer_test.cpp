#include <nlohmann/json.hpp>
#include "sim/base/text.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

using Json = nlohmann::json;

TEST(Trace, HasOneTickALineAndLeavesEmptyListsOut) {
    EXPECT_EQ(trace_of("{frames: 1, fps: 3, actors: {name: A, time_dilation: 3, tick: true}}"), R"({
  "format": "ticksim-trace/2",
  "frames": [
    {
      "frame": 1, "time": 0.333333, "delta": 0.333333, "paused": false,
      "ticks": [
        {"tick": "A", "group": "PrePhysics", "dt": 1.0}
      ]
    }
  ],
  "instances": {},
  "prerequisites": {}
}
)");
}

TEST(Trace, NamesStayTextAndLongListsWrap) {
    const std::string trace = trace_of(
        R"({frames: 1, actors: {name: "<\"\\\e森>", tick: true, components: {name: M, instances: {count: 999}}}})");
    EXPECT_EQ(Json::parse(trace)["frames"][0]["ticks"][0]["tick"], "<\"\\\x1b森>");
    EXPECT_LT(std::ranges::max(split(trace, '\n'), {}, &std::string_view::size).size(), 100U);
}

TEST(Trace, EventsCarryTheirValuesAndWhyTheyWereIgnored) {
    const Json trace = Json::parse(trace_of(R"(
        frames: 1
        actors: {name: A, tick: true}
        events:
          - {frame: 1, do: set_interval, target: A, value: 0.5, restart: true}
          - {by: A, do: set_group, target: A, value: PrePhysics})"));
    EXPECT_EQ(trace["frames"][0]["events"], Json::parse(R"([
        {"do": "set_interval", "target": "A", "value": 0.5, "restart": true},
        {"do": "set_group", "target": "A", "by": "A", "value": "PrePhysics", "ignored": "no change"}])"));
}

TEST(Record, NarrowsTheTraceButNotWhatExpectationsSee) {
    const std::string yaml =
        "{frames: 9, actors: {name: A, count: 2, tick: true}, expect: {tick: A_*, count: 18},"
        " record: {ticks: A_1, frames: [{from: 8}, 2]}}";
    const Json frames = Json::parse(trace_of(yaml))["frames"];
    ASSERT_EQ(frames.size(), 3U);
    EXPECT_EQ(frames[1]["frame"], 8);
    EXPECT_EQ(frames[1]["ticks"].size(), 1U);
    EXPECT_THAT(simulate(yaml).failures, IsEmpty());
}

TEST(Record, FoldedRefersToAnEarlierFrameAndMakesRanges) {
    const Json trace = Json::parse(trace_of(R"(
        frames: 4
        delta: [0.1, 0.2]
        actors: {name: A, tick: true, components: {name: M, instances: {count: 9, removal: naive}}}
        events: {frame: 1, do: destroy_instances, target: A.M, ids: 2}
        record: {detail: folded})"));
    EXPECT_EQ(trace["frames"][2]["ticks"], Json::parse(R"({"same_as": 1})"));
    EXPECT_EQ(trace["frames"][3]["ticks"], Json::parse(R"({"same_as": 2})"));
    EXPECT_EQ(trace["instances"]["A.M"]["survivors"],
              Json::parse(R"([0, 1, {"from": 3, "to": 8}])"));
}

TEST(Record, AWordIsShortForItsDetail) {
    for (const std::string_view detail : kWords<Detail>) {
        const std::string level = "frames: 2\nactors: {name: A, tick: true}\nrecord: ";
        EXPECT_EQ(trace_of(level + std::string(detail)),
                  trace_of(level + fmt::format("{{detail: {}}}", detail)));
    }
}

Json prerequisites_of(const std::string& yaml) {
    Json full = Json::parse(trace_of(yaml))["prerequisites"];
    for (const char* record : {"folded", "digest", "summary", "{frames: []}"}) {
        EXPECT_EQ(Json::parse(trace_of(yaml + "\nrecord: " + record))["prerequisites"], full);
    }
    return full;
}

TEST(Prerequisites, AreEveryEdgeThatStoodAtAnyTime) {
    // Move's edge is the engine's own. Sleeper never ticks, and Ghost is never spawned.
    EXPECT_EQ(prerequisites_of(R"(
frames: 3
actors:
  - {name: Hero, tick: true, components: {name: Move, kind: movement}}
  - {name: Sleeper, tick: {start_enabled: false, depends_on: Hero}}
  - {name: Ghost, placed: false, tick: {depends_on: Hero}}
  - {name: Brief, tick: true}
events:
  - {frame: 1, do: remove_dependency, target: Sleeper, depends_on: Hero}
  - {frame: 2, do: add_dependency, target: Brief, depends_on: Sleeper}
  - {frame: 2, do: remove_dependency, target: Brief, depends_on: Sleeper})"),
              Json::parse(R"({"Brief": ["Sleeper"], "Hero": ["Hero.Move"], "Sleeper": ["Hero"]})"));
}

TEST(Prerequisites, CopiesShareARowForTheEdgesThatAllOfThemHave) {
    EXPECT_EQ(prerequisites_of(R"(
frames: 3
actors:
  - {name: AI, count: 3, tick: true}
  - {name: Paired, count: 3, tick: {depends_on: "AI_#"}}
  - {name: Led, count: 3, tick: {depends_on: AI_0}}
  - {name: Radar, tick: {depends_on: "AI_*"}}
  - {name: Sonar, tick: {depends_on: [AI_0, AI_2]}}
events: {frame: 2, do: add_dependency, target: Led_1, depends_on: Radar})"),
              Json::parse(R"({"Led_*": ["AI_0"], "Led_1": ["Radar"], "Paired_*": ["AI_#"],
                              "Radar": ["AI_*"], "Sonar": ["AI_0", "AI_2"]})"));
}

TEST(Prerequisites, SpawnedCopiesShareARow) {
    EXPECT_EQ(prerequisites_of(R"(
frames: 40
classes:
  Bullet: {life_span: 0.05, tick: {depends_on: Gun}, components: {name: Move, kind: movement}}
actors:
  - {name: Gun, tick: true}
  - {name: Shell, count: 9, placed: false, tick: {depends_on: Gun}}
events:
  - {by: Gun, do: spawn, class: Bullet}
  - {frame: 2, do: spawn, target: "Shell_*", count: 2})"),
              Json::parse(R"({"Bullet_*": ["Bullet_#.Move", "Gun"], "Shell_*": ["Gun"]})"));
}

}  // namespace
}  // namespace ticksim::test
