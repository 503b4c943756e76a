// `--ignore-luck` must accept exactly what is luck. These tests hold it to a plain definition of a
// run's outcome, which they work out from the trace's JSON alone.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/base/text.hpp"
#include "sim/trace/golden.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

using TraceJson = nlohmann::json;

// The trace with every order taken out. Of a frame's removals, the ids meant and gone are left.
TraceJson outcome_of(TraceJson trace) {
    const auto sort = [](TraceJson& list) { std::sort(list.begin(), list.end()); };
    for (TraceJson& frame : trace["frames"]) {
        TraceJson ids = TraceJson::array();
        for (const TraceJson& removal : frame["removals"]) {
            for (const char* list : {"intended", "removed"}) {
                for (const TraceJson& id : removal[list]) {
                    ids.push_back({removal["mesh"], list, id});
                }
            }
        }
        frame["removals"] = ids;
        for (const char* list : {"ticks", "events", "cycles", "removals"}) {
            sort(frame[list]);
        }
    }
    for (TraceJson& mesh : trace["instances"]) {
        for (TraceJson& list : mesh) {
            sort(list);
        }
    }
    return trace;
}

TraceJson trace_under(const Scenario& scenario, Luck luck) {
    StringSink trace;
    write_trace(scenario, trace, luck);
    return TraceJson::parse(trace.text);
}

bool passes_as_luck(const Scenario& scenario, const TraceJson& golden) {
    const std::string text = golden.dump();
    StringSource source(text);
    return diff_against(scenario, source, true).lines.empty();
}

// Three axes in one group hit one mesh, so that the order of the hits is luck.
std::string axes_and_trees(std::uint64_t seed) {
    Luck dice(seed);
    const auto one_of = [&](std::initializer_list<std::string_view> words) {
        return words.begin()[dice.pick(words.size())];
    };
    std::string yaml = fmt::format(
        "frames: 4\nrecord: {}\nactors:\n  - {{name: Axe, count: 3, tick: true}}\n"
        "  - {{name: F, tick: true, components: {{name: T, instances: {{count: 9, removal: "
        "{}}}}}}}\n"
        "events:\n",
        one_of({"{}", "{}", "{ticks: F}"}), one_of({"by_id", "naive", "swap", "scale_to_zero"}));
    for (int hit = 0; hit < 4; ++hit) {
        const std::size_t frame = 1 + dice.pick(2);
        const std::size_t axe = dice.pick(3);
        const std::size_t id = dice.pick(9);
        yaml += fmt::format(
            "  - {{frame: {}, by: Axe_{}, do: destroy_instances, target: F.T, ids: [{}], {}}}\n",
            frame, axe, id, one_of({"immediate: true", "delay_frames: 0", "delay_frames: 1"}));
    }
    return yaml;
}

TEST(LuckProperty, AShufflePassesJustWhenItChangesNoOutcome) {
    std::size_t passed_reordered = 0;
    std::size_t failed = 0;
    for (std::uint64_t seed = 1; seed <= 80; ++seed) {
        const std::string yaml =
            seed % 2 == 0 ? random_scenario(seed, {.frames = 5}) : axes_and_trees(seed);
        const Scenario scenario = load(yaml);
        const TraceJson usual = trace_under(scenario, {});
        const TraceJson shuffled = trace_under(scenario, Luck(seed));
        const bool is_same_outcome = outcome_of(usual) == outcome_of(shuffled);
        EXPECT_EQ(passes_as_luck(scenario, shuffled), is_same_outcome) << "seed " << seed << "\n"
                                                                       << yaml;
        passed_reordered += is_same_outcome && usual != shuffled ? 1U : 0U;
        failed += is_same_outcome ? 0U : 1U;
    }
    EXPECT_GT(passed_reordered, 20U);
    EXPECT_GT(failed, 3U);
}

TEST(LuckProperty, SwappingTwoEventsOfOneTickOrOfTheFrameStartNeverPasses) {
    std::size_t swaps = 0;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const Scenario scenario = load(random_scenario(seed, {.engine = false, .frames = 3}));
        const TraceJson usual = trace_under(scenario, {});
        for (std::size_t frame = 0; frame < usual["frames"].size(); ++frame) {
            const TraceJson events = usual["frames"][frame].value("events", TraceJson::array());
            const auto is_life_span = [](const TraceJson& event) {
                return event["do"] == "destroy" && !event.contains("by");
            };
            if (events.size() < 2 || events[0] == events[1] || is_life_span(events[0]) ||
                is_life_span(events[1]) || events[0].value("by", "") != events[1].value("by", "")) {
                continue;
            }
            TraceJson golden = usual;
            std::swap(golden["frames"][frame]["events"][0], golden["frames"][frame]["events"][1]);
            EXPECT_FALSE(passes_as_luck(scenario, golden))
                << "seed " << seed << ", frame " << frame + 1;
            ++swaps;
        }
    }
    EXPECT_GT(swaps, 10U);
}

bool passes_against(std::string_view old_yaml, std::string_view new_yaml) {
    return passes_as_luck(load(new_yaml), TraceJson::parse(trace_of(old_yaml)));
}

constexpr std::string_view kAThenB =
    "frames: 3\nactors:\n  - {name: A, tick: true}\n  - {name: B, tick: true}\n";
constexpr std::string_view kBThenA =
    "frames: 3\nactors:\n  - {name: B, tick: true}\n  - {name: A, tick: true}\n";

TEST(IgnoreLuck, TheOrderOfEventsBeforeTheFrameOrInOneTickIsNoLuck) {
    for (const std::string_view by : {"", "by: B, "}) {
        const auto set_intervals = [&](std::string_view actors, int first, int second) {
            return fmt::format(
                "{0}events:\n  - {{{1}frame: 3, do: set_interval, target: A, value: {2}}}\n"
                "  - {{{1}frame: 3, do: set_interval, target: A, value: {3}}}",
                actors, by, first, second);
        };
        EXPECT_TRUE(passes_against(set_intervals(kAThenB, 5, 1), set_intervals(kBThenA, 5, 1)));
        EXPECT_FALSE(passes_against(set_intervals(kAThenB, 5, 1), set_intervals(kBThenA, 1, 5)));
    }
}

TEST(IgnoreLuck, EventsFollowTheirTicksEvenWhereThoseAreNotRecorded) {
    const std::string rest =
        "  - {name: P, tick: true}\nrecord: {ticks: P}\nevents:\n"
        "  - {by: A, do: set_interval, target: P, value: 0}\n"
        "  - {by: B, do: set_tick_when_paused, target: P, value: true}\n";
    EXPECT_TRUE(passes_against(std::string(kAThenB) + rest, std::string(kBThenA) + rest));
    EXPECT_FALSE(passes_against(
        std::string(kAThenB) + rest,
        "frames: 3\nactors:\n  - {name: B, tick: true}\n  - {name: A, tick: {depends_on: B}}\n" +
            rest));
}

TEST(IgnoreLuck, TheOrderOfAMeshIsLuckOnlyOnceItsRequestsHaveChangedPlaces) {
    const auto level = [](std::string_view actors, std::string_view removal,
                          std::string_view rest) {
        return fmt::format(
            "{}  - {{name: F, components: {{name: T, instances: {{count: 6, removal: {}}}}}}}\n"
            "events:\n  - {{frame: 1, by: A, do: destroy_instances, target: F.T, ids: [0]}}\n{}",
            actors, removal, rest);
    };
    // The same tree goes, but `swap` moves the last one into its place.
    EXPECT_FALSE(passes_against(level(kAThenB, "naive", ""), level(kBThenA, "swap", "")));
    for (const std::string record : {"", "record: {frames: [3]}"}) {
        const std::string second_hit =
            "  - {frame: 1, by: B, do: destroy_instances, target: F.T, ids: [2]}\n" + record;
        EXPECT_TRUE(passes_against(level(kAThenB, "by_id", second_hit),
                                   level(kBThenA, "by_id", second_hit)));
    }
}

}  // namespace
}  // namespace ticksim::test
