#include "tests/properties/plain_scheduler.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

void expect_same_ticks(const std::vector<Frame>& frames, const std::vector<Frame>& wanted) {
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        ASSERT_TRUE(frames.at(i).ticks == wanted[i].ticks && frames[i].cycles == wanted[i].cycles &&
                    frames[i].time == wanted[i].time)
            << "frame " << i + 1;
    }
}

TEST(SchedulerProperties, TheFastOneDoesWhatThePlainOneDoes) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        // From crowded with events to nearly steady, where a plan is kept.
        const std::string yaml = random_scenario(
            seed, {.engine = false, .frames = 24, .events = static_cast<int>(seed % 4 * 7)});
        SCOPED_TRACE(yaml);
        const Simulation run = simulate(yaml);
        expect_same_ticks(run.frames, run_plainly(run.scenario));
    }
}

TEST(SchedulerProperties, KeepingAPlanChangesNothing) {
    std::ptrdiff_t repeats = 0;
    for (std::uint64_t seed = 0; seed < 80; ++seed) {
        const std::string yaml =
            random_scenario(seed, {.frames = 24, .events = 1 + static_cast<int>(seed % 3)});
        SCOPED_TRACE(yaml);
        const Simulation kept = simulate(yaml);
        repeats += std::ranges::count(kept.frames, true, &Frame::repeats_ticks);
        // An event that does nothing, in every frame, makes each of them be planned afresh.
        expect_same_ticks(
            kept.frames,
            simulate(yaml + "- {frame: 1, every: 1, do: enable_tick, target: World}").frames);
    }
    EXPECT_GT(repeats, 20);
}

}  // namespace
}  // namespace ticksim::test
