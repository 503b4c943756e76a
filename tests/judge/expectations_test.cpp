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
          "{tick: A_*, enabled: true}", "{tick: Slow, interval: 0.6}", "{actors: A_*, alive: 1}",
          "{actors: A_*, frame: 2, alive: 2}", "{mesh: F.M, survivors: [2, 0, 1], missed: 0}"}) {
        EXPECT_THAT(failures_of(claim), IsEmpty()) << claim;
    }
}

TEST(Expectations, EachFormFailsWhereItIsFalse) {
    for (const char* claim : {"{order: [Slow, A_0]}",
                              "{order: [A_0, A_1]}",
                              "{order: [A_0, Never]}",
                              "{order: [A_0, Slow], frame: 2}",
                              "{tick: Slow, frames: [1, 3]}",
                              "{tick: Slow, frames: [1, 4, 7]}",
                              "{tick: Slow, count: 3}",
                              "{tick: Slow, never: {from: 2, to: 4}}",
                              "{tick: Slow, never: {from: 5}}",
                              "{tick: A_*, max_per_frame: 1}",
                              "{tick: Slow, frame: 2}",
                              "{tick: Slow, frame: 4, group: PrePhysics}",
                              "{tick: Slow, frame: 4, dt: 0.750002}",
                              "{tick: A_0, frame: 1, position: -1}",
                              "{tick: A_*, enabled: false}",
                              "{tick: A_1*, enabled: true}",
                              "{tick: Slow, interval: 0.5}",
                              "{actors: '*', alive: 5}",
                              "{mesh: F.M, survivors: [0, 1, 7]}",
                              "{mesh: F.M, survivors: 2}",
                              "{mesh: Never.M, missed: []}"}) {
        EXPECT_THAT(failures_of(claim), SizeIs(1)) << claim;
    }
}

}  // namespace
}  // namespace ticksim::test
