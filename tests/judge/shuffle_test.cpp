#include "sim/judge/verdict.hpp"

#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

constexpr std::string_view kThreeLoose = R"(
    frames: 1
    actors: [{name: A, tick: true}, {name: B, tick: true}, {name: C, tick: true}]
    expect:
)";

TEST(Shuffle, ReachesEveryLegalOrderAndRepeatsForASeed) {
    std::set<std::vector<std::string>> orders;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const std::vector<std::string> order = simulate(kThreeLoose, Luck(seed)).order(1);
        EXPECT_EQ(simulate(kThreeLoose, Luck(seed)).order(1), order);
        orders.insert(order);
    }
    EXPECT_THAT(orders, SizeIs(6));
}

TEST(Shuffle, DrawsThePublishedSplitMix64Sequence) {
    constexpr std::size_t kChoices = 1'000'003;
    Luck luck(0);
    EXPECT_EQ(luck.pick(kChoices), 0xE220A8397B1DCDAFU % kChoices);
    EXPECT_EQ(luck.pick(kChoices), 0x6E789E6AA1B965F4U % kChoices);
}

TEST(Shuffle, AnOrderThatAllowsLuckMayChange) {
    EXPECT_FALSE(try_shuffles(
        load(fmt::format("{}      - {{order: [A, B], allow_luck: true}}", kThreeLoose)), 20));
}

TEST(Shuffle, NamesTheFirstSeedThatFailsAnExpectation) {
    const std::string yaml =
        fmt::format("{}      - {{tick: A, frame: 1, position: 1}}", kThreeLoose);
    std::uint64_t seed = 1;
    while (simulate(yaml, Luck(seed)).order(1).front() == "A") {
        ++seed;
    }
    EXPECT_THAT(try_shuffles(load(yaml), 50).value().changes.at(0).message,
                StartsWith(fmt::format("with shuffle seed {}, expected", seed)));
}

TEST(Shuffle, SurvivorsCountAsASet) {
    const auto shuffled = [](std::string_view removal) {
        return try_shuffles(load(fmt::format("{}{}}}}}]}}", R"(
            frames: 1
            events:
              - {by: A, do: destroy_instances, target: A.M, indices: [1]}
              - {by: B, do: destroy_instances, target: A.M, indices: [3]}
            actors:
              - {name: B, tick: true}
              - {name: A, tick: true, components: [{name: M, instances: {count: 8, removal: )",
                                             removal)),
                            20);
    };
    EXPECT_THAT(shuffled("naive").value().changes.at(0).message,
                HasSubstr("survivors of A.M change; now gone: 4; now surviving: 3"));
    EXPECT_FALSE(shuffled("by_id"));
}

// Holds each pair that the usual run guarantees against the other run. Returns how many it held.
std::size_t hold_guarantees(const Scenario& scenario, FrameView& usual, FrameView& other) {
    std::size_t held = 0;
    const std::vector<TickRecord>& ticks = usual.frame().ticks;
    for (std::uint32_t late = 0; late < ticks.size(); ++late) {
        for (std::uint32_t early = 0; early < late; ++early) {
            const ObjectId a = ticks[early].tick;
            const ObjectId b = ticks[late].tick;
            if (usual.first_tick_of(a) != early || usual.first_tick_of(b) != late ||
                other.first_tick_of(a) == kNoIndex || other.first_tick_of(b) == kNoIndex) {
                continue;
            }
            const bool is_guaranteed = usual.guarantees().is_guaranteed(a, b);
            EXPECT_EQ(usual.guarantees().chain(a, b).empty(), !is_guaranteed);
            EXPECT_TRUE(!is_guaranteed || other.first_tick_of(a) < other.first_tick_of(b))
                << scenario.names[a] << " before " << scenario.names[b] << " in frame "
                << usual.frame().number;
            held += is_guaranteed ? 1 : 0;
        }
    }
    return held;
}

// What ticked and what happened, in no order. Events that race for one target are told apart.
std::multiset<std::string> history_of(const Scenario& scenario, const Frame& frame) {
    std::multiset<std::string> history;
    for (const TickRecord& tick : frame.ticks) {
        history.insert(scenario.names[tick.tick]);
    }
    std::map<std::optional<ObjectId>, std::string> by_target;
    for (const EventRecord& event : frame.events) {
        by_target[event.target] += describe(event, scenario.names) + ";";
    }
    for (const auto& [target, events] : by_target) {
        history.insert(events);
    }
    return history;
}

TEST(Shuffle, NeverBreaksAGuaranteedOrder) {
    std::size_t held = 0;
    for (std::uint64_t seed = 1; seed <= 100 && !HasFailure(); ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        const Scenario scenario =
            load(random_scenario(seed, {.cycles = seed % 3 != 0, .frames = 5}));
        ticksim::Run usual(scenario);
        usual.record_all_reasons();
        ticksim::Run other(scenario, Luck(seed));
        // T11 speaks of frames with the same earlier history.
        for (bool is_same = true; is_same && usual.advance() && other.advance();) {
            held += hold_guarantees(scenario, usual.view(), other.view());
            is_same = history_of(scenario, usual.view().frame()) ==
                      history_of(scenario, other.view().frame());
        }
    }
    EXPECT_GT(held, 10'000U);
}

}  // namespace
}  // namespace ticksim::test
