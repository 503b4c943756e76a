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

TEST(Latency, LagsAddUpAndAFailureShowsThePath) {
    EXPECT_THAT(latency_failures(kBackwards, "max_frames: 2"), IsEmpty());
    EXPECT_THAT(
        latency_failures(kBackwards, "max_frames: 1"),
        ElementsAre(AllOf(HasSubstr("in frame 3 it is 2 frames behind"), HasSubstr("a -> b -> c"),
                          HasSubstr("B runs before A"), HasSubstr("C runs before B"))));
}

TEST(Latency, LuckCostsAFrameUnlessItIsAllowed) {
    const std::string_view actors =
        "{name: A, tick: {writes: a}}, {name: C, tick: {reads: a, writes: c}}";
    EXPECT_THAT(latency_failures(actors, "max_frames: 0"), ElementsAre(HasSubstr("only by luck")));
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
    EXPECT_THAT(latency_failures(actors, "max_frames: 11"),
                ElementsAre(HasSubstr("12 frames behind")));
}

TEST(Latency, FailsIfNoStampArrives) {
    EXPECT_THAT(latency_failures("{name: A, tick: {writes: [a, c]}}", "max_frames: 99"),
                ElementsAre(HasSubstr("ever reaches")));
    EXPECT_THAT(latency_failures("{name: A, tick: {writes: a}}, {name: C, tick: {start_enabled: "
                                 "false, reads: a, writes: c}}",
                                 "max_frames: 99"),
                ElementsAre(HasSubstr("never written")));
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

TEST(Latency, BadClaimsAreErrors) {
    const auto errors = [](std::string_view claim) {
        return errors_of(fmt::format(
            "frames: 1\nactors: [{{name: A, tick: {{writes: [input, view]}}}}]\nexpect: {{{}}}",
            claim));
    };
    EXPECT_THAT(errors("latency: {from: inptu, to: view}, max_frames: 0"),
                ElementsAre(HasSubstr("'input'")));
    EXPECT_THAT(errors("latency: {from: input, to: view}"), ElementsAre(HasSubstr("max_frames")));
    EXPECT_THAT(errors("latency: {from: input}, max_frames: 0"), ElementsAre(HasSubstr("'to'")));
    EXPECT_THAT(errors("latency: {from: input, to: view}, max_frames: -1"), SizeIs(1));
    EXPECT_THAT(errors("latency: {from: input, to: view}, max_frames: 0, count: 1"), SizeIs(1));
}

// The definition, with a plain number for each stamp and 0 for none. Value 0 is `from`.
class PlainStamps {
public:
    PlainStamps(const Scenario& scenario, bool allow_luck)
        : scenario_(scenario), allow_luck_(allow_luck), stamps_(scenario.values.size()) {}

    // The stamp of each value that the frame wrote.
    std::map<ValueId, FrameNumber> on_frame(FrameView& view) {
        writes_.clear();
        for (const TickRecord& record : view.frame().ticks) {
            FrameNumber newest = 0;
            for (const Access& access : scenario_.accesses) {
                newest = access.tick == record.tick && !access.writes
                             ? std::max(newest, seen(access, view))
                             : newest;
            }
            for (const Access& access : scenario_.accesses) {
                if (access.tick == record.tick && access.writes) {
                    writes_.emplace_back(access, access.value == ValueId{}
                                                     ? view.frame().number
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
    IdVector<ValueId, FrameNumber> stamps_;
    std::vector<std::pair<Access, FrameNumber>> writes_;
};

std::vector<ValueId> add_random_values(Scenario& scenario, std::uint64_t seed) {
    Luck luck(seed);
    std::vector<ValueId> values;
    for (int number = 0; number < 5; ++number) {
        values.push_back(scenario.values.add(fmt::format("v{}", number)));
        for (const TickId tick : scenario.ticks.ids()) {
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
        LatencyTracker tracker(AccessIndex(scenario), {values.data(), 1}, values, allow_luck);
        for (ticksim::Run run(scenario, {.note_all_reasons = true}); run.advance();) {
            std::map<ValueId, FrameNumber> stamps;
            for (const LatencySample& sample : tracker.on_frame(run.view())) {
                stamps[sample.value] = sample.newest ? sample.newest->stamp : 0;
                late_samples += sample.newest && sample.latency() > 0 ? 1U : 0U;
            }
            ASSERT_EQ(stamps, plain.on_frame(run.view())) << "seed " << seed;
        }
    }
    EXPECT_GT(late_samples, 50U);
}

}  // namespace
}  // namespace ticksim::test
