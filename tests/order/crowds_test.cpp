#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// The failures of a claim that `view` is at most so many frames behind `input`, in a level where
// fifty bots that share a group all read and write `score`.
auto failures_in_crowd(std::string_view others, int max_frames) {
    return simulate(fmt::format(R"(
        frames: 6
        actors: [{{name: Bot, count: 50, tick: {{reads: [input, score], writes: score}}}}, {}]
        expect: {{latency: {{from: input, to: view}}, max_frames: {}}})",
                                others, max_frames))
        .failures;
}

TEST(Crowds, AReaderInTheCrowdsGroupSeesOnlyTheWriterThatItWaitsFor) {
    // Only Lead has this frame's input. The bots have the last frame's.
    const auto level = [](std::string_view awaited) {
        return fmt::format(
            "{{name: PC, tick: {{writes: input}}}}, "
            "{{name: Lead, tick: {{depends_on: PC, reads: input, writes: score}}}}, "
            "{{name: Hud, tick: {{depends_on: {}, reads: score, writes: view}}}}",
            awaited);
    };
    EXPECT_THAT(failures_in_crowd(level("Lead"), 0), IsEmpty());
    EXPECT_THAT(failures_in_crowd(level("Bot_*"), 1), IsEmpty());
    EXPECT_THAT(failures_in_crowd(level("Bot_*"), 0), ElementsAre(HasSubstr("1 frame behind")));
}

TEST(Crowds, AReaderInALaterGroupSeesTheCrowdButNoWriterOfItsOwnGroup) {
    const std::string level =
        "{name: PC, tick: {writes: input}}, "
        "{name: Late, tick: {group: PostPhysics, reads: input, writes: score}}, "
        "{name: Hud, tick: {group: PostPhysics, reads: score, writes: view}}";
    EXPECT_THAT(failures_in_crowd(level, 1), IsEmpty());
    EXPECT_THAT(failures_in_crowd(level, 0), ElementsAre(HasSubstr("1 frame behind")));
}

}  // namespace
}  // namespace ticksim::test
