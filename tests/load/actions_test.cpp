#include <map>

#include "sim/base/spelling.hpp"
#include "sim/load/keys/action_names.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

std::string with_event(std::string_view event) {
    return fmt::format(
        "frames: 1\nactors: {{name: A, tick: true, timers: {{name: T, rate: 1}}, delays: {{name: "
        "D, duration: 1}}}}\n"
        "events: {{frame: 1, {}}}",
        event);
}

Event only_event(std::string_view event) { return load(with_event(event)).events[EventId{0}]; }

TEST(ActionNames, NoSpellingStandsForTwoThings) {
    std::map<std::string, std::string_view> meanings;
    for (const ActionSpec& spec : kActions) {
        meanings[fold_word(spec.name)] = spec.name;
    }
    for (const WordAlias& alias : kActionAliases) {
        EXPECT_EQ(meanings.try_emplace(fold_word(alias.alias), alias.word).first->second,
                  alias.word)
            << alias.alias;
    }
    for (const UnmodelledCall& call : kUnmodelledCalls) {
        for_each_name(call.names, [&](std::string_view name) {
            EXPECT_FALSE(meanings.contains(fold_word(name))) << name;
        });
    }
}

TEST(ActionNames, ACallWithABoolIsOneOfTwoActions) {
    EXPECT_EQ(only_event("do: SetActorTickEnabled, target: A, value: false").action,
              Action::DisableTick);
    EXPECT_EQ(only_event("do: Set Actor Tick Enabled, target: A, value: true").action,
              Action::EnableTick);
    EXPECT_EQ(only_event("do: Set Game Paused, value: true").action, Action::Pause);
    EXPECT_EQ(only_event("do: SetGamePaused, value: false").action, Action::Resume);
}

TEST(ActionNames, ACallThatRestartsTheCooldownSaysSo) {
    EXPECT_TRUE(only_event("do: SetComponentTickIntervalAndCooldown, target: A, value: 1").restart);
    EXPECT_FALSE(only_event("do: SetComponentTickInterval, target: A, value: 1").restart);
}

TEST(TimerKeys, MaxOncePerFrameCameWithUe5) {
    const std::string rest =
        ", actors: {name: A, timers: {name: T, rate: 1, max_once_per_frame: true}}}";
    EXPECT_THAT(errors_of("{frames: 1, engine: 4.27" + rest), SizeIs(1));
    EXPECT_THAT(errors_of("{frames: 1, engine: 5.0" + rest), IsEmpty());
}

}  // namespace
}  // namespace ticksim::test
