#include <set>
#include "sim/trace/diff.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

constexpr std::uint64_t kSeeds = 120;

// Calls `check` after each frame of each random scenario.
template <class Check>
void for_each_random_frame(Check check) {
    for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
        const std::string yaml = random_scenario(seed);
        SCOPED_TRACE(yaml);
        const Scenario scenario = load(yaml);
        for (ticksim::Run run(scenario); run.record_all_reasons().advance();) {
            check(run);
        }
    }
}

TEST(Properties, ATaskNeverRunsBeforeOneThatItWaitedFor) {
    std::size_t waits = 0;
    for_each_random_frame([&](ticksim::Run& run) {
        const Reasons& reasons = run.reasons();
        const auto turn_of = [&](ObjectId tick) {
            return std::ranges::find(reasons.turns, tick, &Turn::tick) - reasons.turns.begin();
        };
        for (const Visit& visit : reasons.visits) {
            for (const EdgeReason& reason : reasons.edges[visit.edges]) {
                if (visit.has_task && reason.outcome == EdgeOutcome::Waited) {
                    ++waits;
                    EXPECT_LT(turn_of(reason.edge.prerequisite), turn_of(visit.tick));
                }
            }
        }
    });
    EXPECT_GT(waits, kSeeds);
}

TEST(Properties, NoFunctionTicksTwiceAndStepsNeverGoBack) {
    for_each_random_frame([](ticksim::Run& run) {
        const std::vector<TickRecord>& ticks = run.view().frame().ticks;
        EXPECT_TRUE(std::ranges::is_sorted(ticks, {}, &TickRecord::step));
        std::set<ObjectId> seen;
        for (const TickRecord& tick : ticks) {
            EXPECT_TRUE(tick.step == Step::Timers || seen.insert(tick.tick).second);
        }
    });
}

// What ticked in a frame and with which dt, in no order.
std::multiset<std::pair<ObjectId, float>> what_ticked(const Frame& frame) {
    std::multiset<std::pair<ObjectId, float>> ticks;
    for (const TickRecord& tick : frame.ticks) {
        ticks.emplace(tick.tick, tick.dt.value);
    }
    return ticks;
}

// Events inside ticks are left out, since their order can rightly change what happens later.
TEST(Properties, AShuffleAloneMovesNoTickToAnotherFrame) {
    std::size_t reordered = 0;
    for (std::uint64_t seed = 0; seed < kSeeds / 4; ++seed) {
        const std::string yaml = random_scenario(seed, {.frames = 30,
                                                        .events_in_ticks = false,
                                                        .calls = seed % 3 == 0,
                                                        .crowd = seed % 2 == 0 ? 20 : 0});
        const Simulation usual = simulate(yaml);
        const Simulation shuffled = simulate(yaml, Luck(seed));
        for (const Frame& frame : usual.frames) {
            ASSERT_EQ(what_ticked(frame), what_ticked(shuffled.frame(frame.number)))
                << "frame " << frame.number << " of\n"
                << yaml;
            reordered += frame.ticks == shuffled.frame(frame.number).ticks ? 0U : 1U;
        }
    }
    EXPECT_GT(reordered, kSeeds);
}

TEST(Properties, TwoRunsGiveTheSameBytesAndEveryDetailTellsTheSameRun) {
    for (std::uint64_t seed = 0; seed < kSeeds / 3; ++seed) {
        const std::string yaml = random_scenario(seed, {.frames = 30});
        const std::string full = trace_of(yaml);
        EXPECT_EQ(full, trace_of(yaml));
        for (const char* record : {"record: {detail: folded}", "record: {detail: digest}"}) {
            const std::string short_trace = trace_of(yaml + record);
            StringSource before(full);
            StringSource after(short_trace);
            EXPECT_THAT(diff_traces(before, after).lines, IsEmpty()) << yaml << record;
        }
    }
}

}  // namespace
}  // namespace ticksim::test
