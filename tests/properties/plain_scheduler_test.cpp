#include <nlohmann/json.hpp>
#include <set>

#include "sim/base/text.hpp"
#include "tests/properties/plain/plain.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// fmt writes as many digits as tell a number from its neighbours, so equal text means equal bits.
std::string bit_for_bit(const plain::Frame& frame) {
    std::string text =
        fmt::format("time {}, delta {}, {}\n", frame.time, frame.delta, frame.paused);
    for (const plain::Tick& tick : frame.ticks) {
        text += fmt::format("{} in {}, dt {}\n", tick.name, tick.group, tick.dt);
    }
    for (const plain::Cycle& cycle : frame.cycles) {
        text += fmt::format("{} ignores {}\n", cycle.tick, cycle.ignored);
    }
    return text;
}

plain::Frame with_names(const Frame& frame, const Scenario& scenario) {
    plain::Frame named{frame.time.value, frame.delta.value, frame.paused};
    for (const TickRecord& tick : frame.ticks) {
        named.ticks.push_back(
            {scenario.names[tick.tick], std::string(word_for(tick.step)), tick.dt.value});
    }
    for (const CycleRecord& cycle : frame.cycles) {
        named.cycles.push_back({scenario.names[cycle.tick], scenario.names[cycle.ignored]});
    }
    return named;
}

void expect_frame_of_trace(const plain::Frame& frame, const nlohmann::json& wanted) {
    constexpr double kSixDecimals = 1e-6;
    EXPECT_NEAR(frame.time, wanted["time"].get<double>(), kSixDecimals);
    EXPECT_NEAR(frame.delta, wanted["delta"].get<double>(), kSixDecimals);
    EXPECT_EQ(frame.paused, wanted["paused"].get<bool>());
    ASSERT_EQ(frame.ticks.size(), wanted["ticks"].size());
    for (std::size_t i = 0; i < frame.ticks.size(); ++i) {
        const nlohmann::json& tick = wanted["ticks"][i];
        ASSERT_EQ(frame.ticks[i].name, tick["tick"].get<std::string>());
        EXPECT_EQ(frame.ticks[i].group, tick["group"].get<std::string>());
        EXPECT_NEAR(frame.ticks[i].dt, tick["dt"].get<double>(), kSixDecimals);
    }
    nlohmann::json cycles = nlohmann::json::array();
    for (const plain::Cycle& cycle : frame.cycles) {
        cycles.push_back({{"tick", cycle.tick}, {"ignored", cycle.ignored}});
    }
    EXPECT_EQ(cycles, wanted.value("cycles", nlohmann::json::array()));
}

TEST(PlainScheduler, MatchesTheCases) {
    for (const fs::path& path : yaml_files_in("tests/cases")) {
        if (path.parent_path().filename() == "same") {
            continue;  // These are about spelling, which is the loader's job.
        }
        plain::Branches branches;
        const std::vector<plain::Frame> frames = plain::run(read_file(path), branches);
        const auto wanted =
            nlohmann::json::parse(read_file(fs::path(path).replace_extension(".json")))["frames"];
        ASSERT_EQ(frames.size(), wanted.size()) << path;
        for (std::size_t i = 0; i < frames.size() && !HasFailure(); ++i) {
            SCOPED_TRACE(fmt::format("{}, frame {}", path.string(), i + 1));
            expect_frame_of_trace(frames[i], wanted[i]);
        }
    }
}

// Holds the real scheduler to the plain one, and returns the rare branches that were reached.
std::set<std::string> compare_schedulers(std::uint64_t seeds, RandomParts parts) {
    plain::Branches branches;
    const int most_events = parts.events;
    for (std::uint64_t seed = 0; seed < seeds_to_try(seeds) && !testing::Test::HasFailure();
         ++seed) {
        // From crowded with events to steady, where the real one keeps its plan.
        parts.events = most_events * static_cast<int>(seed % 4) / 3;
        const std::string yaml = random_scenario(seed, parts);
        const Simulation run = simulate(yaml);
        const std::vector<plain::Frame> wanted = plain::run(yaml, branches);
        for (std::size_t i = 0; i < wanted.size() && !testing::Test::HasFailure(); ++i) {
            EXPECT_EQ(bit_for_bit(with_names(run.frames.at(i), run.scenario)),
                      bit_for_bit(wanted[i]))
                << "frame " << i + 1 << " of seed " << seed << ":\n"
                << yaml;
            branches["the real one keeps its plan"] += run.frames[i].repeats_ticks ? 1 : 0;
        }
    }
    std::set<std::string> reached;
    for (const auto& [branch, times] : branches) {
        if (times > 0) {
            reached.insert(branch);
        }
    }
    return reached;
}

using testing::IsSupersetOf;

TEST(PlainScheduler, AgreesOnTickFunctions) {
    EXPECT_THAT(
        compare_schedulers(100, {.engine = false, .frames = 24, .events = 21}),
        IsSupersetOf({"withdrawn from the inbox", "withdrawn from the line",
                      "restarted in the inbox", "restarted in the line", "restarted in a slot",
                      "due in a paused frame", "several functions are late at once",
                      "the real one keeps its plan"}));
}

TEST(PlainScheduler, AgreesOnTimersAndKinds) {
    EXPECT_THAT(compare_schedulers(80, {.frames = 20, .events = 24}),
                IsSupersetOf({"an end group is inherited", "timers with equal expiries",
                              "a dead entry leaves the heap", "cloth registers again"}));
}

TEST(PlainScheduler, AgreesOnGameplayCalls) {
    EXPECT_THAT(compare_schedulers(60, {.frames = 16, .events = 45, .calls = true}),
                IsSupersetOf({"an active timer is paused", "a timer is resumed",
                              "a delay resumes inside a tick", "a delay resumes in the Latent step",
                              "a controller lets go of another pawn", "a Timeline finishes",
                              "a base is set"}));
}

TEST(PlainScheduler, AgreesOnCrowds) {
    EXPECT_THAT(compare_schedulers(16, {.frames = 24, .events = 24, .crowd = 90}),
                IsSupersetOf({"equal cooldowns in a selection sort",
                              "equal cooldowns in a partition", "equal cooldowns in a heap sort"}));
}

// For each turn, the earlier ones that the engine promises to have finished (T11).
std::vector<std::set<std::size_t>> turns_promised_before(const std::vector<plain::Turn>& turns) {
    std::vector<std::set<std::size_t>> before(turns.size());
    for (std::size_t late = 0; late < turns.size(); ++late) {
        for (std::size_t early = late; early-- > 0;) {
            if (!before[late].contains(early) &&
                (turns[late].after.contains(early) || turns[early].ends < turns[late].starts)) {
                before[late].insert(early);
                before[late].insert(before[early].begin(), before[early].end());
            }
        }
    }
    return before;
}

// Returns how many guarantees the frame has.
std::size_t expect_only_promised_orders(FrameView& view, const plain::Frame& wanted) {
    const std::vector<std::set<std::size_t>> before = turns_promised_before(wanted.turns);
    const std::vector<TickRecord>& ticks = view.frame().ticks;
    std::vector<std::uint32_t> firsts;  // A timer that fires twice stands for its first call.
    std::size_t guarantees = 0;
    for (std::uint32_t late = 0; late < ticks.size(); ++late) {
        if (view.first_tick_of(ticks[late].tick) != late) {
            continue;
        }
        for (const std::uint32_t early : firsts) {
            const plain::Tick& a = wanted.ticks.at(early);
            const plain::Tick& b = wanted.ticks.at(late);
            if (view.guarantees().is_guaranteed(ticks[early].tick, ticks[late].tick)) {
                ++guarantees;
                EXPECT_TRUE(a.turn == b.turn || before[b.turn].contains(a.turn))
                    << a.name << " before " << b.name << " in frame " << view.frame().number;
            }
        }
        firsts.push_back(late);
    }
    return guarantees;
}

// A shuffle would have to hit on the one order that shows a false guarantee. This needs no luck.
TEST(PlainScheduler, FindsAReasonForEachGuaranteedOrder) {
    std::size_t guarantees = 0;
    for (std::uint64_t seed = 0; seed < seeds_to_try(40) && !HasFailure(); ++seed) {
        const std::string yaml = random_scenario(
            seed, {.cycles = seed % 3 == 0, .frames = 5, .events = 16, .calls = seed % 2 == 0});
        SCOPED_TRACE(yaml);
        const Scenario scenario = load(yaml);
        ticksim::Run run(scenario);
        run.record_all_reasons();
        plain::Branches branches;
        for (const plain::Frame& wanted : plain::run(yaml, branches)) {
            run.advance();
            guarantees += expect_only_promised_orders(run.view(), wanted);
        }
    }
    EXPECT_GT(guarantees, 5'000U);
}

}  // namespace
}  // namespace ticksim::test
