#include "sim/base/text.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// Frames 1 to 8 start at 0, 0.25 ... 1.75 s. Late ticks in frames 5 to 8.
std::string two_seconds_with(std::string_view expectation) {
    return fmt::format("{}{}", R"(
        duration: 2s
        fps: 4
        actors:
          - {name: Player, tick: true}
          - {name: Late, tick: {start_enabled: false}}
          - {name: Camera, tick: false}
        events: [{time: 1s, do: enable_tick, target: Late}]
        expect: )",
                       expectation);
}

TEST(ExpectationWindows, TimesWindowsAndRangesHoldWhereTheyAreTrue) {
    for (const char* claim :
         {"{tick: Late, time: 1s}", "{tick: Late, frames: [1s, 6, 1.5s, 8]}",
          "{tick: Late, never: {to: 1s}}", "{tick: Late, count: 2, from: 0.5s, to: 1.5s}",
          "{tick: Late, count: 2, from: 4, for: 3}", "{tick: Late, from: 4, to: 5}",
          "{tick: Late, count: {min: 4, max: 5}}", "{tick: Late, count: {max: 4}}",
          "{tick: Late, dt: {min: 250ms}}", "{tick: Late, enabled: false, to: 4}",
          "{tick: Late, enabled: true, from: 1s}", "{actors: '*', alive: {min: 3}, time: 1s}",
          "{tick: [Player, Late], count: 12}", "{tick: Camera, count: 0}",
          "{tick: Camera, never: {from: 1}}", "{tick: Camera, enabled: false}",
          "{tick: Camera, max_per_frame: 0}", "{tick: '*', group: PrePhysics}"}) {
        EXPECT_THAT(simulate(two_seconds_with(claim)).failures, IsEmpty()) << claim;
    }
}

TEST(ExpectationWindows, TimesWindowsAndRangesFailWhereTheyAreFalse) {
    for (const char* claim :
         {"{tick: Late, time: 0.6s}", "{tick: Late, never: {from: 0.5s, for: 1s}}",
          "{tick: Late, count: {min: 5}}", "{tick: Late, count: {min: 2, max: 3}, to: 5}",
          "{tick: Late, dt: {max: 0.2}}", "{tick: Late, group: PrePhysics, to: 4}",
          "{tick: Late, enabled: false, from: 2}", "{tick: Player, count: 0, from: 9}",
          "{actors: '*', alive: {max: 2}}"}) {
        EXPECT_THAT(simulate(two_seconds_with(claim)).failures, SizeIs(1)) << claim;
    }
}

TEST(ExpectationWindows, NoClaimPassesForWantOfTicks) {
    for (const char* claim :
         {"{tick: [Player, Camera], frame: 2}", "{tick: [Player, Camera], group: PrePhysics}",
          "{tick: ['*', Camera], dt: 0.25}", "{tick: [Player, Camera], position: 1}",
          "{tick: [Player, Camera], frames: [1, 2, 3, 4, 5, 6, 7, 8]}",
          "{tick: Camera, max_per_frame: 1}", "{tick: [Player, Camera], max_per_frame: 2}",
          "{tick: Cam*, max_per_frame: 1}"}) {
        EXPECT_THAT(simulate(two_seconds_with(claim)).failures, ElementsAre(HasSubstr("Cam")))
            << claim;
    }
}

TEST(ExpectationWindows, ARecordThatLiesPastTheEndFails) {
    EXPECT_THAT(simulate("{frames: 3, record: {frames: [100, {from: 4}]}}").failures, SizeIs(1));
    for (const std::string frames : {"[]", "[3, 100]"}) {
        EXPECT_THAT(simulate("{frames: 3, record: {frames: " + frames + "}}").failures, IsEmpty());
    }
}

}  // namespace
}  // namespace ticksim::test
