#include "sim/order/latency.hpp"

#include "sim/base/text.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

std::vector<std::string> latency_failures(std::string_view actors, std::string_view claim,
                                          std::string_view to = "c") {
    return simulate(
               fmt::format("frames: 30\nactors: [{}]\nexpect: {{latency: {{from: a, to: {}}}, {}}}",
                           actors, to, claim))
        .failures;
}

constexpr std::string_view kBackwards =
    "{name: C, tick: {reads: b, writes: c}}, {name: B, tick: {group: DuringPhysics, reads: a, "
    "writes: b}},"
    "{name: A, tick: {group: PostPhysics, writes: a}}";

TEST(Latency, LagsAddUp) {
    EXPECT_THAT(latency_failures(kBackwards, "max_frames: 2"), IsEmpty());
    EXPECT_THAT(latency_failures(kBackwards, "max_frames: 1"), SizeIs(1));
}

TEST(Latency, LuckCostsAFrameUnlessItIsAllowed) {
    const std::string_view actors =
        "{name: A, tick: {writes: a}}, {name: C, tick: {reads: a, writes: c}}";
    EXPECT_THAT(latency_failures(actors, "max_frames: 0"), SizeIs(1));
    EXPECT_THAT(latency_failures(actors, "max_frames: 0, allow_luck: true"), IsEmpty());
}

TEST(Latency, TheNewestStampWins) {
    EXPECT_THAT(
        latency_failures(
            fmt::format(
                "{}, {{name: D, tick: {{group: PostUpdateWork, reads: [c, a], writes: d}}}}",
                kBackwards),
            "max_frames: 0", "d"),
        IsEmpty());
}

TEST(Latency, AWriterOnAnIntervalIsAsOldAsItsLongestGap) {
    const std::string_view actors =
        "{name: A, tick: {interval: 0.21, writes: a}}, {name: C, tick: {group: PostPhysics, reads: "
        "a, writes: c}}";
    EXPECT_THAT(latency_failures(actors, "max_frames: 12"), IsEmpty());
    EXPECT_THAT(latency_failures(actors, "max_frames: 11"), SizeIs(1));
}

TEST(Latency, FailsIfNoStampArrives) {
    EXPECT_THAT(latency_failures("{name: A, tick: {writes: [a, c]}}", "max_frames: 99"), SizeIs(1));
    EXPECT_THAT(latency_failures("{name: A, tick: {writes: a}}, {name: C, tick: {start_enabled: "
                                 "false, reads: a, writes: c}}",
                                 "max_frames: 99"),
                SizeIs(1));
}

TEST(Latency, EachMatchOfAPatternIsJudged) {
    const std::string actors =
        "{name: A, tick: {writes: a}}, {name: C, count: 3, tick: {depends_on: A, reads: a, writes: "
        "self.x}}";
    EXPECT_THAT(latency_failures(actors, "max_frames: 0", "C_*.x"), IsEmpty());
    EXPECT_THAT(latency_failures(actors + ", {name: C_Deaf, tick: {writes: self.x}}",
                                 "max_frames: 0", "C_*.x"),
                ElementsAre(HasSubstr("'C_Deaf.x'")));
}

// The least `max_frames` with which it holds, or -1 if it never does. A writes `a` in PrePhysics.
int age_of(std::string_view actors, std::string_view rest = "",
           std::string_view ends = "from: a, to: c", std::string_view a = "writes: a") {
    constexpr int kFrames = 20;
    for (int most = 0; most <= kFrames; ++most) {
        const Simulation run =
            simulate(fmt::format("frames: {}\nactors: [{{name: A, tick: {{{}}}}}, {}]\n{}\n"
                                 "expect: {{latency: {{{}}}, max_frames: {}}}",
                                 kFrames, a, actors, rest, ends, most));
        if (run.failures.empty()) {
            return most;
        }
    }
    return -1;
}

constexpr std::string_view kFollower = "{name: C, tick: {group: PostPhysics, reads: a, writes: c}}";

TEST(Latency, AValueDoesNotStampItself) {
    EXPECT_EQ(age_of(kFollower), 0);
    EXPECT_EQ(age_of("{name: C, tick: {reads: P.place, writes: P.view}}, "
                     "{name: B, tick: {group: PostPhysics, writes: P.place}}",
                     "", "from: P.*, to: P.view"),
              1);
    EXPECT_EQ(age_of(kFollower, "", "from: c, to: c"), -1);
}

TEST(Latency, AValueThatIsNotWrittenGrowsOld) {
    EXPECT_EQ(age_of(kFollower, "events: {frame: 2, do: disable_tick, target: C}"), 19);
    // 0.09 s is 5.4 frames, so its longest gap is of 6, and it sits out 5 of them.
    EXPECT_EQ(age_of("{name: C, tick: {group: PostPhysics, interval: 0.09, reads: a, writes: c}}"),
              5);
    EXPECT_EQ(age_of(kFollower, "events: {frame: 11, do: destroy, target: A}"), 10);
}

TEST(Latency, AFrameThatWritesNeitherIsNotJudged) {
    EXPECT_EQ(age_of(kFollower, "events: {frame: 5, do: disable_tick, target: [A, C]}"), 0);
}

TEST(Latency, AValueAgesWhileItWaitsForItsFirstStamp) {
    const std::string_view actors =
        "{name: B, tick: {group: DuringPhysics, start_enabled: false, reads: a, writes: b}}, "
        "{name: C, tick: {group: PostPhysics, reads: b, writes: c}}";
    EXPECT_EQ(age_of(actors, "events: {frame: 20, do: enable_tick, target: B}"), 19);
    EXPECT_EQ(
        age_of(actors, "events: {frame: 20, do: enable_tick, target: B}\npauses: {from: 3, to: 7}"),
        14);
}

TEST(Latency, JudgingStartsWhenBothHaveBeenWritten) {
    EXPECT_EQ(age_of(kFollower, "events: {frame: 9, do: enable_tick, target: A}", "from: a, to: c",
                     "start_enabled: false, writes: a"),
              0);
    EXPECT_EQ(age_of("{name: C, placed: false, tick: {group: PostPhysics, reads: a, writes: c}}",
                     "events: {frame: 9, do: spawn, target: C}"),
              0);
}

TEST(Latency, PausedFramesAreNeitherJudgedNorCounted) {
    const std::string_view pause = "pauses: {from: 5, to: 12}";
    EXPECT_EQ(age_of(kFollower, pause, "from: a, to: c", "when_paused: true, writes: a"), 0);
    EXPECT_EQ(
        age_of("{name: C, tick: {group: PostPhysics, when_paused: true, reads: a, writes: c}}",
               pause),
        0);
    EXPECT_EQ(age_of("{name: C, tick: {reads: a, writes: c}}", pause, "from: a, to: c",
                     "group: PostPhysics, writes: a"),
              1);
}

TEST(Latency, JudgingEndsWithTheLastWriter) {
    const std::string_view destroy = "events: {frame: 5, do: destroy, target: C}";
    EXPECT_EQ(age_of(kFollower, destroy), 0);
    const auto with_other = [](std::string_view keys) {
        return fmt::format("{}, {{name: D, {}, reads: a, writes: c}}}}", kFollower, keys);
    };
    EXPECT_EQ(age_of(with_other("tick: {start_enabled: false"), destroy), 16);

    // C is the last writer only if D is never spawned. If it is, frames 5 to 8 are stale.
    const std::string respawned = with_other("placed: false, tick: {group: PostPhysics");
    EXPECT_EQ(age_of(respawned, destroy), 0);
    EXPECT_EQ(
        age_of(respawned,
               "events: [{frame: 5, do: destroy, target: C}, {frame: 9, do: spawn, target: D}]"),
        4);
}

TEST(Latency, EachSpawnedCopyIsJudgedWhileItLives) {
    const auto age = [](std::string_view more_events) {
        return age_of(
            "{name: B, tick: {group: PostPhysics, reads: a, writes: b}}",
            fmt::format(
                "classes: {{Shot: {{life_span: 0.09, tick: {{reads: b, writes: self.x}}}}}}\n"
                "events: [{{frame: 2, every: 6, do: spawn, class: Shot}}, {}]",
                more_events),
            "from: a, to: Shot_*.x");
    };
    EXPECT_EQ(age(""), 1);
    // It last reads in frame 8, the stamp of frame 7, and is still there in frame 10.
    EXPECT_EQ(age("{frame: 9, do: disable_tick, target: Shot_1}, "
                  "{frame: 11, do: destroy, target: Shot_1}"),
              3);
}

TEST(Latency, OnlyACopyOfWhatIsReachedMayEndWithoutAStamp) {
    // Each copy reads its own `y` a frame late, and the one of frame 20 has no second frame.
    EXPECT_EQ(age_of("{name: B}",
                     "classes: {Shot: {tick: {reads: self.y, writes: self.x}, components: {name: "
                     "Aim, tick: {group: PostPhysics, reads: a, writes: self.y}}}}\n"
                     "events: {frame: 2, every: 6, do: spawn, class: Shot}",
                     "from: a, to: Shot_*.x"),
              1);
    EXPECT_EQ(age_of(fmt::format("{}, {{name: Deaf, tick: {{writes: d}}}}", kFollower), "",
                     "from: a, to: [c, d]"),
              -1);
}

TEST(Latency, FailsIfNoFrameIsJudged) {
    EXPECT_EQ(age_of("{name: C, tick: {when_paused: true, reads: a, writes: c}}",
                     "pauses: {from: 1}", "from: a, to: c", "when_paused: true, writes: a"),
              -1);
    EXPECT_EQ(age_of(kFollower, "", "from: a, to: c", "start_enabled: false, writes: a"), -1);
    EXPECT_EQ(age_of(fmt::format("{}, {{name: D, placed: false, tick: {{reads: a, writes: d}}}}",
                                 kFollower),
                     "", "from: a, to: [c, d]"),
              -1);
}

// The definition, with a plain number for each stamp and -1 for none. Value 0 is `from`.
class PlainStamps {
public:
    PlainStamps(const Scenario& scenario, bool allow_luck)
        : scenario_(scenario), allow_luck_(allow_luck), stamps_(scenario.values.size(), -1) {}

    // The stamp of each value that the frame wrote.
    std::map<ValueId, FrameNumber> on_frame(FrameView& view) {
        writes_.clear();
        unpaused_frames_ += view.frame().paused ? 0 : 1;
        for (const TickRecord& record : view.frame().ticks) {
            FrameNumber newest = -1;
            for (const Access& access : scenario_.accesses) {
                newest = access.tick == record.tick && !access.writes
                             ? std::max(newest, seen(access, view))
                             : newest;
            }
            for (const Access& access : scenario_.accesses) {
                if (access.tick == record.tick && access.writes) {
                    writes_.emplace_back(access, access.value == ValueId{}
                                                     ? unpaused_frames_
                                                     : std::max(newest, seen(access, view)));
                }
            }
        }
        std::map<ValueId, FrameNumber> written;
        for (const auto& [write, stamp] : writes_) {
            written[write.value] = stamps_[write.value] = std::max(stamps_[write.value], stamp);
        }
        return written;
    }

private:
    FrameNumber seen(const Access& access, FrameView& view) const {
        FrameNumber newest = stamps_[access.value];
        for (const auto& [write, stamp] : writes_) {
            if (write.value == access.value &&
                (allow_luck_ || write.tick == access.tick ||
                 view.guarantees().is_guaranteed(write.tick, access.tick))) {
                newest = std::max(newest, stamp);
            }
        }
        return newest;
    }

    const Scenario& scenario_;
    bool allow_luck_;
    FrameNumber unpaused_frames_ = 0;
    IdVector<ValueId, FrameNumber> stamps_;
    std::vector<std::pair<Access, FrameNumber>> writes_;
};

std::vector<ValueId> add_random_values(Scenario& scenario, std::uint64_t seed) {
    Luck luck(seed);
    std::vector<ValueId> values;
    for (int number = 0; number < 5; ++number) {
        values.push_back(scenario.values.add(fmt::format("v{}", number)));
        for (const ObjectId tick : scenario.ticks.ids()) {
            for (const bool writes : {false, true}) {
                if (luck.pick(writes ? 6 : 3) == 0) {
                    scenario.accesses.push_back({values.back(), tick, {}, writes});
                }
            }
        }
    }
    return values;
}

TEST(Latency, TheTrackerStampsAsTheDefinitionDoes) {
    std::size_t late_samples = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        Scenario scenario = load(random_scenario(seed, {.frames = 8}));
        const std::vector<ValueId> values = add_random_values(scenario, seed);
        const bool allow_luck = seed % 3 == 0;
        PlainStamps plain(scenario, allow_luck);
        const AccessIndex accesses(scenario);
        LatencyTracker tracker(scenario, accesses, {{values.front()}}, {values}, allow_luck, true);
        for (ticksim::Run run(scenario); run.record_all_reasons().advance();) {
            std::map<ValueId, FrameNumber> stamps;
            for (const LatencySample& sample : tracker.on_frame(run.view())) {
                stamps[sample.value] = sample.newest ? sample.newest->stamp : -1;
                late_samples += sample.newest && sample.latency() > 0 ? 1U : 0U;
            }
            ASSERT_EQ(stamps, plain.on_frame(run.view())) << "seed " << seed;
        }
    }
    EXPECT_GT(late_samples, 50U);
}

}  // namespace
}  // namespace ticksim::test
