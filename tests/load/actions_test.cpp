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
    EXPECT_THAT(errors_of(with_event("do: Set Game Paused")),
                ElementsAre(AllOf(HasSubstr("'value'"), HasSubstr("'do: pause'"))));
    EXPECT_THAT(errors_of(with_event("do: pause, value: false")),
                ElementsAre(HasSubstr("'value'")));
}

TEST(ActionNames, ACallThatRestartsTheCooldownSaysSo) {
    EXPECT_TRUE(only_event("do: SetComponentTickIntervalAndCooldown, target: A, value: 1").restart);
    EXPECT_FALSE(only_event("do: SetComponentTickInterval, target: A, value: 1").restart);
}

TEST(ActionNames, ACallThatIsNotModelledGivesTheNearestWay) {
    EXPECT_THAT(
        errors_of(with_event("do: Set Simulate Physics, target: A, value: true")),
        ElementsAre(AllOf(HasSubstr("does not model"), HasSubstr("simulate_physics: true"))));
    EXPECT_THAT(errors_of(with_event("do: SetRole, target: A")),
                ElementsAre(HasSubstr("dedicated_server")));
}

TEST(ActionNames, ACallMustFitHowItsTargetIsDeclared) {
    EXPECT_THAT(errors_of(with_event("do: SetTimerForNextTick, target: 'A:T'")),
                ElementsAre(HasSubstr("next_tick: true")));
    EXPECT_THAT(errors_of(with_event("do: Retriggerable Delay, target: 'A:D'")),
                ElementsAre(HasSubstr("retriggerable: true")));
    EXPECT_THAT(errors_of(with_event("do: DelayUntilNextTick, target: 'A:D'")),
                ElementsAre(HasSubstr("duration: 0")));
    EXPECT_THAT(errors_of(with_event("do: start_delay, target: 'A:T'")),
                ElementsAre(HasSubstr("a delay is needed")));
}

TEST(TimerKeys, EachMistakeLeadsToWhatWorks) {
    const auto errors = [](std::string_view timer, std::string_view engine = "5.8") {
        return errors_of(
            fmt::format("{{frames: 1, engine: {}, actors: {{name: A, timers: {{name: T, {}}}}}}}",
                        engine, timer));
    };
    EXPECT_THAT(errors("rate: 0"), ElementsAre(HasSubstr("next_tick: true")));
    EXPECT_THAT(errors("next_tick: true, rate: 1"), ElementsAre(HasSubstr("'rate'")));
    EXPECT_THAT(errors("next_tick: true, start: true"), ElementsAre(HasSubstr("start_timer")));
    EXPECT_THAT(errors("loop: true"), ElementsAre(HasSubstr("'rate'")));
    EXPECT_THAT(errors("rate: 1, max_once_per_frame: true", "4.27"), ElementsAre(HasSubstr("5.0")));
    EXPECT_THAT(errors("rate: 1, max_once_per_frame: true", "5.0"), IsEmpty());
}

}  // namespace
}  // namespace ticksim::test
