#include "sim/engine/tick/cooldown_list.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

TEST(Cooldowns, AreGapsSoOneIntervalCanMoveAnotherByAFrame) {
    const std::string level = "frames: 20\nactors:\n- {name: B, tick: {interval: 0.1}}\n";
    EXPECT_THAT(simulate(level).frames_of("B"), ElementsAre(1, 8, 14, 20));
    EXPECT_THAT(simulate(level + "- {name: A, tick: {interval: 0.05}}").frames_of("B"),
                ElementsAre(1, 7, 13, 19));
}

TEST(Cooldowns, TwoToEightEqualOnesRotateLeftAndMoreDoNot) {
    for (std::size_t count = 2; count <= 9; ++count) {
        std::vector<Cooldown> cooldowns;
        for (std::size_t i = 0; i < count; ++i) {
            cooldowns.push_back({id_at<ObjectId>(i), Seconds{1}});
        }
        sort_cooldowns(cooldowns);
        // Of nine, the first and the middle one change places, and the partition moves no other.
        const std::vector<std::size_t> nine{4, 1, 2, 3, 0, 5, 6, 7, 8};
        for (std::size_t i = 0; i < count; ++i) {
            EXPECT_EQ(index_of(cooldowns[i].tick), count == 9 ? nine[i] : (i + 1) % count) << count;
        }
    }
}

TEST(Cooldowns, EnableThenRestartWaitsAWholeIntervalOnlyIfItHasCooled) {
    const auto run = simulate(R"(
        frames: 6
        delta: 0.25
        actors: [{name: Old, tick: {interval: 9}}, {name: New, tick: {start_enabled: false}}]
        events:
          - {frame: 2, do: disable_tick, target: Old}
          - {frame: 3, do: enable_tick, target: "*"}
          - {frame: 3, do: set_interval, target: "*", value: 0.6, restart: true})");
    EXPECT_THAT(run.frames_of("Old"), ElementsAre(1, 5));
    EXPECT_THAT(run.frames_of("New"), ElementsAre(3, 6));
}

TEST(LateFunctions, TakeTheSlotThatAnotherLateOneHasFreed) {
    const auto run = simulate(R"(
        frames: 1
        actors: [{name: Boss, tick: true}, {name: L, count: 3, tick: {start_enabled: false}}]
        events:
          - {by: Boss, do: enable_tick, target: [L_0, L_1]}
          - {by: Boss, do: disable_tick, target: L_0}
          - {by: Boss, do: enable_tick, target: L_2})");
    EXPECT_THAT(run.order(1), ElementsAre("Boss", "L_2", "L_1"));
}

TEST(Pauses, WhatIsListedRunsThoughDisabledButNotDestroyed) {
    const auto run = simulate(R"(
        frames: 1
        pauses: {from: 1}
        actors: [{name: A, count: 3, tick: {when_paused: true}}]
        events: [{by: A_0, do: disable_tick, target: A_1}, {by: A_0, do: destroy, target: A_2}])");
    EXPECT_THAT(run.order(1), ElementsAre("A_0", "A_1"));
}

TEST(EngineVersions, FromFiveSixADependantInheritsAnEndGroup) {
    const std::string level = R"(
        frames: 1
        physics: true
        actors:
          - {name: Hero, components: {name: Mesh, kind: skeletal_mesh}}
          - {name: Weapon, tick: {depends_on: Hero.Mesh}}
          - {name: Laser, tick: {depends_on: Weapon}}
        expect: [{order: [Laser, "World:StartPhysics"]}]
        engine: )";
    EXPECT_THAT(simulate(level + "5.5").failures, IsEmpty());
    EXPECT_THAT(simulate(level + "5.6").failures, ElementsAre(HasSubstr("luck")));
}

TEST(EngineVersions, OldOnesKeepTimeInFloats) {
    const std::string level =
        "frames: 1000\ndelta: 0.1\nactors: {name: A, tick: {interval: 0.01}}\nengine: ";
    double exact = 0;
    float rounded = 0;
    double last_exact = 0;
    for (int frame = 1; frame <= 1000; ++frame) {
        last_exact = std::exchange(exact, exact + double{0.1F});
        rounded += 0.1F;
    }
    EXPECT_EQ(simulate(level + "4.27").frame(1000).time, Instant{rounded});
    const auto narrowing = simulate(level + "5.7");
    EXPECT_EQ(narrowing.frame(1000).time, Instant{exact});
    EXPECT_EQ(narrowing.tick("A", 1000).dt.value,
              static_cast<float>(exact) - static_cast<float>(last_exact));
    EXPECT_EQ(simulate(level + "5.8").tick("A", 1000).dt.value, 0.1F);
}

TEST(Timers, EqualExpiriesFireInTheOrderOfTheHeap) {
    // A_0 leaves the root, and A_2 takes its place: A_1 is not strictly earlier.
    const auto run = simulate(
        "{frames: 2, delta: 0.25, actors: {name: A, count: 3, timers: {name: T, rate: 0.1, "
        "first_delay: -1}}}");
    EXPECT_THAT(run.order(2), ElementsAre("A_0:T", "A_2:T", "A_1:T"));
}

}  // namespace
}  // namespace ticksim::test
