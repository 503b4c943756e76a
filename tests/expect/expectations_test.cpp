#include "sim/base/text.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

std::vector<std::string> failures_of(std::string_view expectation) {
    return simulate(fmt::format("{}{}", R"(
        frames: 4
        delta: 0.25
        actors:
          - {name: A, count: 2, tick: true}
          - {name: Slow, tick: {interval: 0.6, group: PostPhysics}}
          - {name: Never, placed: false, tick: true, components: {name: M, instances: {count: 1}}}
          - {name: F, components: {name: M, instances: {count: 3}}}
        events: [{frame: 3, do: destroy, target: A_1}]
        expect: )",
                                expectation))
        .failures;
}

TEST(Expectations, EachFormHoldsWhereItIsTrue) {
    for (const char* claim :
         {"{order: [A_*, Slow]}", "{order: [A_0, A_1], allow_luck: true}",
          "{order: ['*', Slow], frame: 4}", "{tick: Slow, frames: [4, 1]}",
          "{tick: Never, frames: []}", "{tick: A_*, count: 6, max_per_frame: 2}",
          "{tick: A_1, never: {from: 3}}",
          "{tick: Slow, frame: 4, group: PostPhysics, dt: 0.75, position: -1}",
          "{tick: A_1, frame: 2, enabled: true}", "{tick: A_1, frame: 3, enabled: false}",
          "{tick: Slow, interval: 0.6}", "{actors: A_*, alive: 1}",
          "{actors: A_*, frame: 2, alive: 2}", "{mesh: F.M, survivors: [2, 0, 1], missed: 0}"}) {
        EXPECT_THAT(failures_of(claim), IsEmpty()) << claim;
    }
}

TEST(Expectations, EachFailureSaysWhatWasExpectedWhatHappenedWhenAndWhere) {
    const std::map<std::string, std::string> cases{
        {"{order: [Slow, A_0]}", "Slow to tick before A_0, but in frame 1 A_0 is number 1"},
        {"{order: [A_0, A_1]}",
         "in frame 1 it comes first only by luck (give A_1 'depends_on: A_0'"},
        {"{order: [A_0, Never]}", "Never never ticks"},
        {"{order: [A_0, Slow], frame: 2}", "Slow does not tick in frame 2"},
        {"{tick: Slow, frames: [1, 3]}", "frames [1, 3], but it does not tick in frame 3"},
        {"{tick: Slow, frames: [1, 4, 7]}", "the run ends with frame 4"},
        {"{tick: Slow, count: 3}", "3 times, but it ticks 2 times, on frames [1, 4]"},
        {"{tick: Slow, never: {from: 2, to: 4}}", "but it ticks in frame 4"},
        {"{tick: Slow, never: {from: 5}}", "the run ends with frame 4"},
        {"{tick: A_*, max_per_frame: 1}", "it ticks 2 times in frame 1"},
        {"{tick: Slow, frame: 2}", "to tick in frame 2, but it does not"},
        {"{tick: Slow, frame: 4, group: PrePhysics}",
         "in PrePhysics, but in frame 4 it ticks in PostPhysics"},
        {"{tick: Slow, frame: 4, dt: 0.750002}", "it ticks with dt 0.75"},
        {"{tick: A_0, frame: 1, position: -1}", "at position 1 of 3"},
        {"{tick: A_*, enabled: true}", "A_1 to be enabled at the end of frame 4"},
        {"{tick: Slow, interval: 0.5}", "it has 0.6"},
        {"{actors: '*', alive: 5}", "but 3 are"},
        {"{mesh: F.M, survivors: [0, 1, 7]}", "lacking: 7; unexpected: 2"},
        {"{mesh: F.M, survivors: 2}", "it has 3"},
        {"{mesh: Never.M, missed: []}", "never spawned"},
    };
    for (const auto& [claim, words] : cases) {
        EXPECT_THAT(failures_of(claim),
                    ElementsAre(AllOf(StartsWith("9:17: expected"), HasSubstr(words))))
            << claim;
    }
}

}  // namespace
}  // namespace ticksim::test
