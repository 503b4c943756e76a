#include "sim/trace/diff.hpp"
#include <nlohmann/json.hpp>
#include "sim/base/text.hpp"
#include "sim/trace/golden.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

std::vector<std::string> diff_of_text(std::string_view before, std::string_view after) {
    StringSource old_trace(before);
    StringSource new_trace(after);
    return diff_traces(old_trace, new_trace).lines;
}

// What the diff says when `extra` is added to a scenario.
std::vector<std::string> diff_with(std::string_view extra, std::string_view both = "") {
    const std::string base = fmt::format("{}{}\n", R"(
frames: 12
actors:
  - {name: Player, tick: true}
  - {name: Camera, tick: true}
  - {name: Radar, tick: {start_enabled: false, high_priority: true}}
  - {name: Crowd, count: 200, tick: true}
  - {name: Forest, components: {name: Trees, instances: {count: 5}}}
)",
                                         both);
    return diff_of_text(trace_of(base), trace_of(fmt::format("{}{}", base, extra)));
}

TEST(Diff, ASwapIsOneFindingBesideItsCause) {
    EXPECT_THAT(
        diff_with("events: {frame: 12, do: set_high_priority, target: Camera, value: true}"),
        ElementsAre("frame 12: Camera now ticks before Player (it was after)",
                    "frame 12: the event 'set_high_priority Camera to true' now happens"));
}

TEST(Diff, AnInsertedTickIsOneFindingOnAnyNumberOfFrames) {
    EXPECT_THAT(diff_with("tickables: {name: Sonar}"),
                ElementsAre("Sonar: 12 ticks, was 0; first differs in frame 1"));
    EXPECT_THAT(
        diff_with("events: {frame: 10, do: enable_tick, target: Radar}"),
        ElementsAre("Radar: 3 ticks, was 0; first differs in frame 10", HasSubstr("enable_tick")));
}

TEST(Diff, AChangedIntervalIsACount) {
    // In 10 s, a tick in the first frame and then one each 0.26 s makes 39, and each 0.31 s 33.
    const auto radar = [](const std::string& interval) {
        return trace_of(
            "{frames: 600, events: {by: Radar, do: resume}, actors: {name: Radar, tick: "
            "{interval: " +
            interval + "}}}");
    };
    EXPECT_THAT(diff_of_text(radar("0.26"), radar("0.31")),
                AllOf(Contains(StartsWith("Radar: 33 ticks, was 39;")),
                      Contains(HasSubstr("by Radar happens 33 times, was 39;"))));
}

TEST(Diff, ARenameIsOneLineForAnActorWithItsPartsCopiesAndEvents) {
    const auto level = [](std::string_view hero, std::string_view gun, std::string_view enemy,
                          std::string_view group = "PrePhysics") {
        return trace_of(fmt::format(R"(
            frames: 3
            actors:
              - {{name: {0}, tick: {{group: {3}}}, components: {{name: M, instances: {{count: 2}}}}}}
              - {{name: Tower, tick: true, components: {{name: {1}, tick: true}}}}
              - {{name: {2}, count: 20, tick: true}}
            events: {{frame: 2, by: {0}, do: destroy_instances, target: {0}.M, ids: 0}})",
                                    hero, gun, enemy, group));
    };
    const std::string before = level("Hero", "Gun", "Enemy");
    EXPECT_THAT(diff_of_text(before, level("Knight", "Gun", "Enemy")),
                ElementsAre("Hero is now Knight"));
    EXPECT_THAT(
        diff_of_text(before, level("Hero", "Bow", "Grunt")),
        testing::UnorderedElementsAre("Tower.Gun is now Tower.Bow", "Enemy_* is now Grunt_*"));
    EXPECT_THAT(diff_of_text(before, level("Knight", "Gun", "Enemy", "PostPhysics")),
                ElementsAre("Hero is now Knight", HasSubstr("Knight now ticks in PostPhysics")));
    EXPECT_THAT(diff_of_text(trace_of("{frames: 3, actors: {name: Hero, tick: true}}"),
                             trace_of("{frames: 3, actors: {name: Knight, tick: {interval: 1}}}")),
                Contains(StartsWith("Hero: 0 ticks, was 3")));
}

TEST(Diff, ARenameHidesNeitherAChangeOfOrderNorALostDependency) {
    const std::string before = trace_of(
        "{frames: 1, actors: [{name: Player, tick: true}, {name: Camera, tick: {depends_on: "
        "Player}}]}");
    EXPECT_THAT(diff_of_text(before, trace_of("{frames: 1, actors: [{name: Camera, tick: true}, "
                                              "{name: Knight, tick: true}]}")),
                ElementsAre("Player is now Knight",
                            "frame 1: Camera now ticks before Knight (it was after)",
                            "Camera: no longer depends on Knight"));
}

TEST(Diff, ALostDependencyIsADifferenceInEveryDetailThoughLuckKeepsTheOrder) {
    for (const std::string_view detail : kWords<Detail>) {
        const auto level = [&](std::string_view tick) {
            return fmt::format(
                "{{frames: 3, record: {}, actors: [{{name: Player, tick: true}}, {{name: Camera, "
                "tick: {}}}]}}",
                detail, tick);
        };
        const std::string golden = trace_of(level("{depends_on: Player}"));
        for (const bool ignore_luck : {false, true}) {
            StringSource source(golden);
            EXPECT_THAT(diff_against(load(level("true")), source, ignore_luck).lines,
                        ElementsAre("Camera: no longer depends on Player"));
        }
    }
}

TEST(Diff, TheOlderFormatIsComparedOnWhatItHolds) {
    const std::string frames = R"({"format": "ticksim-trace/1", "instances": {}, "frames": [
        {"frame": 1, "time": 0.25, "delta": 0.25, "paused": false, "ticks": [
            {"tick": "A", "group": "PrePhysics", "dt": 0.25},
            {"tick": "B", "group": "PrePhysics", "dt": 0.25}]}]})";
    const std::string summary = R"({"format": "ticksim-trace/1", "detail": "summary", "summary": [
        {"tick": "A", "count": 1, "from": 1, "to": 1, "groups": ["PrePhysics"], "dt": [0.25, 0.25]},
        {"tick": "B", "count": 1, "from": 1, "to": 1, "groups": ["PrePhysics"], "dt": [0.25, 0.25],
         "waited_for": ["A"]},
        {"frames": 1, "paused_frames": 0, "time": 0.25}]})";
    const auto differences = [&](std::string_view detail, std::string_view tick) {
        const std::string& golden = detail == "full" ? frames : summary;
        const std::string yaml = fmt::format(
            "{{frames: 1, fps: 4, record: {}, actors: [{{name: A, tick: true}}, {{name: B, tick: "
            "{}}}]}}",
            detail, tick);
        StringSource source(golden);
        const TraceDiff diff = diff_against(load(yaml), source, false);
        EXPECT_TRUE(diff.is_older_format);
        EXPECT_EQ(diff_of_text(golden, trace_of(yaml)), diff.lines);
        return diff.lines;
    };
    EXPECT_THAT(differences("full", "{depends_on: A}"), IsEmpty());
    EXPECT_THAT(differences("full", "{group: PostPhysics}"), SizeIs(1));
    EXPECT_THAT(differences("summary", "{depends_on: A}"), IsEmpty());
    EXPECT_THAT(differences("summary", "true"), ElementsAre("B: no longer waits for A"));
}

TEST(Diff, EventsInAnotherOrderAreToldEvenWhenTicksMovedToo) {
    EXPECT_THAT(
        diff_of_text(
            trace_of("{frames: 1, actors: [{name: A, tick: true}, {name: B, tick: true}], "
                     "events: [{frame: 1, do: resume}, {frame: 1, do: enable_tick, target: A}]}"),
            trace_of("{frames: 1, actors: [{name: B, tick: true}, {name: A, tick: true}], "
                     "events: [{frame: 1, do: enable_tick, target: A}, {frame: 1, do: resume}]}")),
        Contains("frame 1: the same events now happen in another order"));
}

TEST(Reader, TakesEachActionsOwnKeyForItsPrerequisite) {
    const auto attached_to = [](const std::string& parent) {
        return trace_of(
            "{frames: 1, actors: {name: A, components: [{name: X}, {name: Y}, {name: Z}]}, events: "
            "{frame: 1, do: attach, target: A.X, parent: " +
            parent + "}}");
    };
    EXPECT_THAT(attached_to("A.Y"), HasSubstr(R"("parent": "A.Y")"));
    EXPECT_THAT(diff_of_text(attached_to("A.Y"), attached_to("A.Z")), SizeIs(2));
}

TEST(Diff, CopiesOfAnActorShareALine) {
    EXPECT_THAT(
        diff_with("events: {frame: 3, do: set_group, target: Crowd_*, value: PostPhysics}"),
        ElementsAre(AllOf(HasSubstr("Crowd_0 now ticks in PostPhysics"), HasSubstr("198 more")),
                    HasSubstr("set_group")));
}

TEST(Diff, ADeltaOrAPauseIsToldWithoutItsConsequences) {
    EXPECT_THAT(diff_with("fps: 4"),
                ElementsAre(StartsWith("frame 1: delta is now 0.25 (it was 0.016667)")));
    EXPECT_THAT(diff_with("pauses: {from: 5, to: 5}"),
                ElementsAre("frame 5: the game is now paused"));
}

TEST(Diff, NamesTheInstancesThatChanged) {
    EXPECT_THAT(
        diff_with("events: {frame: 1, do: destroy_instances, target: Forest.Trees, ids: 4}"),
        Contains("Forest.Trees: instance 4 no longer survives"));
}

TEST(Diff, NoticesMissingFrames) {
    EXPECT_THAT(diff_with("record: {frames: {to: 10}}"),
                ElementsAre("the trace has 2 fewer frames, missing from frame 11"));
}

TEST(Diff, ADigestCoversOrderGroupDtEventsCyclesAndIds) {
    for (const auto& [event, list] : std::map<std::string, std::string>{
             {"set_high_priority, target: Camera, value: true", "digest of ticks"},
             {"set_group, target: Crowd_199, value: PostPhysics", "digest of ticks"},
             {"set_time_dilation, target: Player, value: 2", "digest of ticks"},
             {"resume", "count of events"},
             {"add_dependency, target: Player, depends_on: Player", "count of cycles"},
             {"destroy_instances, target: Forest.Trees, ids: 0", "count of survivors"}}) {
        EXPECT_THAT(diff_with("events: {frame: 1, do: " + event + "}", "record: {detail: digest}"),
                    Contains(HasSubstr(list)))
            << event;
    }
}

TEST(Reader, TakesATraceHoweverItWasReformatted) {
    const std::string trace = trace_of(
        "{frames: 2, actors: {name: 森, tick: true, components: {name: M, instances: {count: "
        "2}}}}");
    const std::string sorted_and_escaped = nlohmann::json::parse(trace).dump(1, '\t', true);
    EXPECT_THAT(diff_of_text(trace, "\xEF\xBB\xBF" + escaped(sorted_and_escaped,
                                                             std::array{Escape{'\n', "\r\n"}})),
                IsEmpty());
}

TEST(Reader, RefusesEveryTruncation) {
    const std::string trace = trace_of("{frames: 1, actors: {name: A, tick: true}}");
    for (std::size_t length = 0; length + 1 < trace.size(); ++length) {
        EXPECT_THROW(diff_of_text(trace, trace.substr(0, length)), TraceError) << length;
    }
}

TEST(Reader, PointsAtTheStartOfWhatIsWrong) {
    for (const std::string_view wrong : {"0", "\"one\"", "1.5", "[1]", "nul", "<<<<<<<"}) {
        const std::string text = fmt::format(
            "{{\"format\": \"ticksim-trace/2\",\r\n\"frames\": [{{\"frame\":  {}}}]}}", wrong);
        try {
            diff_of_text(text, text);
            ADD_FAILURE() << wrong;
        } catch (const TraceError& error) {
            EXPECT_EQ(error.position().line, 2U) << wrong;
            EXPECT_EQ(error.position().column, 23U) << wrong;
        }
    }
}

TEST(Reader, NamesWhatIsWrong) {
    const std::string head = R"({"format": "ticksim-trace/1", "frames": [], "instances": )";
    for (const auto& [text, words] : std::map<std::string, std::string>{
             {R"({"format": "ticksim-trace/3", "later": 1})", "unknown version"},
             {R"({"format": "ticksim-trace/1", "frames": []})", "'instances' is missing"},
             {"frames: 1", "not a JSON trace"},
             {R"({"format": "ticksim-trace/1", "detail": "ful"})",
              "one of full, folded, digest, summary here, but it is 'ful'"},
             {R"({"format": "ticksim-trace/2", "frames": [], "instances": {}})",
              "'prerequisites' is missing"},
             {head + R"({}, "frames": []})", "given twice"},
             {head + std::string("{}}\0{}", 6), "end of the file"},
             {head + "{}} {}", "end of the file"},
             {head + "\n<<<<<<< HEAD", "merge-conflict"},
             {head + std::string(200'000, '['), "expected '{'"},
             {head + R"({"M": {"survivors": [-1]}}})", "out of range"},
             {head + R"({"M": {"survivors": [{"from": 0, "to": 4000000000}]}}})",
              "over the limit"}}) {
        const std::string& trace = text;
        EXPECT_THAT([&] { diff_of_text(trace, trace); },
                    testing::ThrowsMessage<TraceError>(HasSubstr(words)));
    }
}

}  // namespace
}  // namespace ticksim::test
