#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/base/text.hpp"
#include "sim/trace/diff.hpp"
#include "sim/trace/summary_table.hpp"
#include "sim/trace/writer.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

std::string summary_text(const std::vector<std::string>& actors, std::string_view rest = "") {
    std::string yaml =
        fmt::format("frames: 8\ndelta: 0.25\nrecord: {{detail: summary}}\n{}\nactors:\n", rest);
    for (const std::string& actor : actors) {
        yaml += fmt::format("  - {{{}}}\n", actor);
    }
    return trace_of(yaml);
}

// The lines that `after` has and `before` lacks.
std::vector<std::string> lines_added(const std::string& before, const std::string& after) {
    const std::vector<std::string_view> old_lines = split(before, '\n');
    std::vector<std::string> added;
    for (const std::string_view line : split(after, '\n')) {
        if (std::ranges::count(old_lines, line) == 0) {
            added.emplace_back(line);
        }
    }
    return added;
}

std::vector<std::string> summary_diff(std::string_view before, std::string_view after) {
    StringSource old_trace(before);
    StringSource new_trace(after);
    return diff_traces(old_trace, new_trace).lines;
}

std::string without_hashes(std::string text) {
    constexpr std::string_view kHash = R"(, "hash": "01234567")";
    for (std::size_t at = 0; (at = text.find(kHash.substr(0, 8), at)) != npos;) {
        text.erase(at, kHash.size());
    }
    return text;
}

RunSummary summarize(const Scenario& scenario) {
    Run run(scenario);
    const auto observer = make_summary_observer(run.scenario());
    run.watch(*observer).finish();
    return observer->take();
}

std::vector<std::string> small_level() {
    return {"name: Tank, count: 3, tick: true",
            "name: Radar, tick: {interval: 0.6, depends_on: Tank_*}",
            "name: Idle, tick: {start_enabled: false}", "name: Rock",
            "name: Forest, components: {name: Trees, instances: {count: 6, removal: swap}}"};
}

TEST(Summary, HasALineForEachDeclarationEventAndMesh) {
    // Radar ticks in frame 1, and then each time that three frames of 0.25 s have passed its 0.6 s.
    // The overshoot of 0.15 s counts towards the next, so that comes after two.
    EXPECT_EQ(
        without_hashes(summary_text(small_level(),
                                    "events: {frame: 2, by: Tank_1, do: destroy_instances, target: "
                                    "Forest.Trees, ids: [0]}")),
        R"({
  "format": "ticksim-trace/2",
  "detail": "summary",
  "summary": [
    {"tick": "Idle", "count": 0},
    {"tick": "Radar", "count": 3, "from": 1, "to": 6, "groups": ["PrePhysics"], "dt": [0.25, 0.75]},
    {"tick": "Tank_*", "count": 24, "from": 1, "to": 8, "most_in_a_frame": 3, "groups": ["PrePhysics"], "dt": [0.25, 0.25]},
    {"event": {"do": "destroy_instances", "target": "Forest.Trees"}, "count": 1, "from": 2, "to": 2, "by": ["Tank_*"]},
    {"mesh": "Forest.Trees", "removed": 1, "survivors": [{"from": 1, "to": 5}]},
    {"frames": 8, "paused_frames": 0, "time": 2.0}
  ],
  "prerequisites": {
    "Radar": ["Tank_*"]
  }
}
)");
}

TEST(Summary, ReorderingChangesNoLineAndAddingAnActorAddsOne) {
    std::vector<std::string> actors{"name: A, tick: {depends_on: B}",
                                    "name: B, tick: {depends_on: A}",
                                    "name: C, tick: {depends_on: A}"};
    const std::string_view race =
        "events: [{by: A, do: set_interval, target: C, value: 1}, {by: B, do: set_interval, "
        "target: C, value: 1}]";
    const std::string before = summary_text(actors, race);
    EXPECT_THAT(before, HasSubstr(R"("A": ["B"])"));
    while (std::ranges::next_permutation(actors).found) {
        EXPECT_EQ(summary_text(actors, race), before);
    }
    for (const std::string name : {"A0", "Bb", "zz"}) {
        const std::string more = summary_text(
            {"name: A, tick: true", "name: C, tick: true", "tick: true, name: " + name});
        const std::string fewer = summary_text({"name: A, tick: true", "name: C, tick: true"});
        EXPECT_THAT(lines_added(fewer, more), SizeIs(1));
        EXPECT_THAT(lines_added(more, fewer), IsEmpty());
    }
}

TEST(Summary, DeletingADependencyChangesOneLine) {
    const auto waiting_for = [](const std::string& names) {
        return summary_text(
            {"name: T, count: 2, tick: true", "name: Z, tick: {depends_on: " + names + "}"});
    };
    EXPECT_THAT(lines_added(waiting_for("[T_0, T_1]"), waiting_for("[T_0]")), SizeIs(1));
    EXPECT_THAT(summary_diff(waiting_for("[T_0]"), waiting_for("[]")),
                ElementsAre("Z: no longer depends on T_0"));
}

TEST(Summary, CopiesOfAMeshShareALineUnlessTheyEndOtherwise) {
    EXPECT_THAT(summary_text({"name: F, count: 3, components: {name: T, instances: {count: 2}}"},
                             "events: {frame: 1, do: destroy_instances, target: F_1.T, ids: [0]}"),
                AllOf(HasSubstr(R"({"mesh": "F_*.T", "copies": 2, "survivors": [0, 1],)"),
                      HasSubstr(R"({"mesh": "F_1.T", "removed": 1, "survivors": [1],)")));
}

TEST(Summary, DifferencesSpeakOfCountsAndRenames) {
    const auto level = [](const std::string& hero, int tanks) {
        return summary_text(
            {"tick: true, components: {name: Gun, tick: true}, name: " + hero,
             fmt::format("name: Tank, count: {}, tick: {{depends_on: {}}}", tanks, hero)},
            "events: {frame: 8, do: pause, by: " + hero + "}");
    };
    EXPECT_THAT(
        summary_diff(level("Hero", 2), level("Knight", 3)),
        ElementsAre("Hero is now Knight", "Tank_*: 24 ticks, was 16; most in a frame 3, was 2"));
}

TEST(Summary, SeesWhichCopyWaitsForWhichWhatGrewAgainAndWhenThePauseWas) {
    const auto bots = [](const std::string& leader) {
        return summary_text({"name: AI, count: 3, tick: true",
                             "name: Bot, count: 3, tick: {depends_on: \"" + leader + "\"}"});
    };
    EXPECT_THAT(summary_diff(bots("AI_#"), bots("AI_0")),
                ElementsAre("Bot_*: no longer depends on AI_#; now depends on AI_0"));
    const auto felled = [](const std::string& id) {
        return summary_text(
            {"name: F, components: {name: T, instances: {count: 9, removal: scale_to_zero, "
             "regrow_after: 0.5s}}"},
            "events: {frame: 2, do: destroy_instances, target: F.T, ids: " + id + "}");
    };
    EXPECT_THAT(summary_diff(felled("3"), felled("4")), ElementsAre(StartsWith("F.T: ")));
    EXPECT_THAT(summary_diff(summary_text({"name: A"}, "pauses: {from: 2, to: 3}"),
                             summary_text({"name: A"}, "pauses: {from: 5, to: 6}")),
                ElementsAre("the run: pauses 5-6, was 2-3"));
}

TEST(Summary, SeesWhichCopyWasSpawnedFirstThoughNoneTicks) {
    const auto spawned = [](int first, int second) {
        return summary_text({"name: Crate, count: 2, placed: false"},
                            fmt::format("events: [{{frame: 2, do: spawn, target: Crate_{}}}, "
                                        "{{frame: 5, do: spawn, target: Crate_{}}}]",
                                        first, second));
    };
    EXPECT_THAT(summary_diff(spawned(0, 1), spawned(1, 0)), SizeIs(1));
}

TEST(Summary, ATickThatRoundingMovesChangesNoHash) {
    const std::string level = "frames: 595\nactors:\n  - {name: A, tick: {interval: 0.2}}\n";
    const std::string summary = trace_of(level + "record: summary");
    std::size_t moved = 0;
    for (int hundredths = 5; hundredths < 45; ++hundredths) {
        const std::string more =
            fmt::format("{}  - {{name: B, tick: {{interval: {}e-2}}}}\n", level, hundredths);
        if (simulate(more).frames_of("A") != simulate(level).frames_of("A")) {
            ++moved;
            EXPECT_EQ(
                nlohmann::json::parse(trace_of(more + "record: summary"))["summary"][0]["hash"],
                nlohmann::json::parse(summary)["summary"][0]["hash"]);
        }
    }
    EXPECT_GT(moved, 0U);
}

// A full trace without the order of ticks, or of the events of different ticks.
nlohmann::json without_order_by_luck(const std::string& text) {
    nlohmann::json trace = nlohmann::json::parse(text);
    for (nlohmann::json& frame : trace["frames"]) {
        std::sort(frame["ticks"].begin(), frame["ticks"].end());
        std::map<std::string, nlohmann::json> events;
        for (const nlohmann::json& event : frame["events"]) {
            const bool is_life_span = event["do"] == "destroy" && !event.contains("by");
            events[is_life_span ? event.dump() : event.value("by", "")].push_back(event);
        }
        frame["events"] = events;
        frame.erase("cycles");  // Which edge gives way is luck.
    }
    return trace;
}

// Changes a digit, swaps a word for another of its kind, or deletes a line or swaps two.
std::string mutated(std::string yaml, Luck& dice) {
    constexpr auto kSwaps = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"true", "false"},
         {"false", "true"},
         {"PrePhysics", "PostPhysics"},
         {"PostPhysics", "DuringPhysics"},
         {"enable_tick", "disable_tick"},
         {"by_id", "naive"},
         {"naive", "swap"}});
    const std::size_t from = dice.pick(yaml.size());
    const std::size_t way = dice.pick(6);
    if (way < 3) {
        const std::size_t at = yaml.find_first_of("0123456789", from);
        return at == npos ? yaml : yaml.replace(at, 1, std::to_string(dice.pick(10)));
    }
    if (way == 3) {
        const auto [word, other] = kSwaps.at(dice.pick(kSwaps.size()));
        const std::size_t at = yaml.find(word, from);
        return at == npos ? yaml : yaml.replace(at, word.size(), other);
    }
    std::vector<std::string_view> lines = split(yaml, '\n');
    const std::size_t line = dice.pick(lines.size() - 1);
    if (way == 4) {
        lines[line] = "";
    } else {
        std::swap(lines[line], lines[line + 1]);
    }
    std::string text;
    for (const std::string_view kept : lines) {
        text += fmt::format("{}\n", kept);
    }
    return text;
}

TEST(SummaryProperty, ChangesWheneverTheFullTraceDoes) {
    std::size_t changes = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        const std::string yaml = random_scenario(seed, {.calls = seed % 2 == 0});
        const nlohmann::json full = without_order_by_luck(trace_of(yaml));
        const std::string summary = trace_of(yaml + "\nrecord: summary");
        Luck dice(seed);
        for (int mutation = 0; mutation < 20; ++mutation) {
            const std::string other = mutated(yaml, dice);
            if (errors_of(other).empty() && without_order_by_luck(trace_of(other)) != full) {
                ++changes;
                EXPECT_THAT(summary_diff(summary, trace_of(other + "\nrecord: summary")),
                            Not(IsEmpty()))
                    << "seed " << seed << ": " << listed(lines_added(yaml, other));
            }
        }
    }
    EXPECT_GT(changes, 150U);
}

TEST(SummaryProperty, DoesNotChangeWithOrderByLuck) {
    std::size_t reordered = 0;
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        const std::string yaml = random_scenario(seed, {.frames = 5, .calls = seed % 2 == 0});
        const auto shuffled = [&](const std::string& text) {
            StringSink sink;
            write_trace(load(text), sink, Luck(seed));
            return sink.text;
        };
        if (shuffled(yaml) != trace_of(yaml) &&
            without_order_by_luck(shuffled(yaml)) == without_order_by_luck(trace_of(yaml))) {
            ++reordered;
            EXPECT_EQ(shuffled(yaml + "\nrecord: summary"), trace_of(yaml + "\nrecord: summary"))
                << "seed " << seed;
        }
    }
    EXPECT_GT(reordered, 10U);
}

TEST(Summary, IsReadBackHoweverItWasReformatted) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const std::string text = trace_of(random_scenario(seed) + "\nrecord: {detail: summary}");
        EXPECT_THAT(summary_diff(text, nlohmann::json::parse(text).dump(1)), IsEmpty()) << seed;
    }
}

TEST(Summary, EveryValueInItCounts) {
    const std::string text = summary_text(
        small_level(),
        "pauses: [{from: 8}]\nevents: {by: Tank_*, do: set_interval, target: Idle, value: 1}");
    const nlohmann::json flat = nlohmann::json::parse(text).flatten();
    std::size_t changes = 0;
    for (const auto& [pointer, value] : flat.items()) {
        if (value.is_number()) {
            nlohmann::json changed = flat;
            changed[pointer] = value.get<std::int64_t>() + 2;
            EXPECT_THAT(summary_diff(text, changed.unflatten().dump()), Not(IsEmpty())) << pointer;
            ++changes;
        }
    }
    EXPECT_GT(changes, 20U);
}

TEST(Summary, IsComparedOnlyWithASummaryAndOnlyWhole) {
    const std::string text = summary_text(small_level());
    EXPECT_THROW(summary_diff(text, trace_of("frames: 1")), SummaryMismatch);
    EXPECT_THROW(summary_diff(trace_of("frames: 1"), text), SummaryMismatch);
    for (std::size_t length = 0; length + 1 < text.size(); length += 7) {
        EXPECT_THROW(summary_diff(text, text.substr(0, length)), TraceError) << length;
    }
}

TEST(Summary, TimesPausesAndHitStopsInRealSeconds) {
    const RunSummary run = summarize(load(R"(
        frames: 20
        delta: 0.25
        pauses: [{from: 3, to: 4}, {from: 10, to: 13}]
        actors: {name: A, tick: true}
        events:
          - {frame: 6, by: A, do: set_time_dilation, value: 0.5}
          - {frame: 8, do: set_time_dilation, value: 1})"));
    const RealDurations& pauses = run.durations.at("pause");
    EXPECT_EQ(pauses.count, 2U);
    EXPECT_EQ(pauses.shortest.seconds, 0.5);
    EXPECT_EQ(pauses.longest.seconds, 1.0);
    // It was set inside frame 6, and so slowed frame 7 alone.
    EXPECT_EQ(run.durations.at("time dilation 0.5").longest.seconds, 0.25);
}

TEST(Summary, VariantsStandSideBySide) {
    const auto at = [](const std::string& fps) {
        return VariantSummary{fps + "fps",
                              summarize(load("{duration: 2s, actors: {name: A, tick: true, timers: "
                                             "{name: T, rate: 0.7, loop: true}}, fps: " +
                                             fps + "}"))};
    };
    std::string table = variants_table(std::vector{at("10"), at("20")});
    table.erase(std::unique(table.begin(), table.end(),
                            [](char a, char b) { return a == ' ' && b == ' '; }),
                table.end());
    EXPECT_THAT(table, AllOf(HasSubstr("\n A ticks 20 40\n"), HasSubstr("\n A dt 0.1 0.05\n"),
                             HasSubstr("\n A:T per second 1 1\n")));
}

}  // namespace
}  // namespace ticksim::test
