#include "sim/load/read/read_actor_timers.hpp"

#include "sim/load/keys/actor_keys.hpp"
#include "sim/load/read/read_lint_annotations.hpp"

namespace ticksim {
namespace {

TimerSettings read_next_tick_timer(const Fields& fields) {
    fields.allow_only("name next_tick start reads writes", "a 'next_tick' timer");
    if (fields["start"].boolean() == true) {
        fields["start"].error("a 'next_tick' timer does not start by itself",
                              "give it a start_timer event, as in '{by: \"Hero:BeginPlay\", do: "
                              "start_timer, target: ...}'");
    }
    return {.start = false, .next_tick = true};
}

Seconds read_timer_rate(const Value& value) {
    const std::optional<Seconds> rate = value.seconds();
    if (rate && *rate <= Seconds{0}) {
        value.refuse("above 0",
                     "the engine clears a timer that is set with a rate of 0 or less. For "
                     "SetTimerForNextTick, write 'next_tick: true' in place of 'rate'");
    }
    return rate.value_or(Seconds{});
}

TimerSettings read_timer_settings(const Fields& fields, EngineVersion engine) {
    if (fields["next_tick"].boolean().value_or(false)) {
        return read_next_tick_timer(fields);
    }
    TimerSettings timer{
        .rate = read_timer_rate(fields.require("rate")),
        .loop = fields["loop"].boolean().value_or(false),
        .start = fields["start"].boolean().value_or(true),
        .max_once_per_frame = fields["max_once_per_frame"].boolean().value_or(false)};
    // The engine's own default is -1, which stands for the rate.
    const Seconds first_delay = fields["first_delay"].seconds().value_or(Seconds{-1});
    timer.first_delay = first_delay < Seconds{0} ? timer.rate : first_delay;
    if (timer.max_once_per_frame && !rules_of(engine).has_max_once_per_frame) {
        fields["max_once_per_frame"].error(fmt::format("engine {}.{} has no 'max_once_per_frame'",
                                                       engine.major_number, engine.minor_number),
                                           "it came with 5.0. Before that, a one-shot timer that "
                                           "starts itself again fires at most once a frame");
    }
    return timer;
}

}  // namespace

void read_timers_and_delays(const Fields& fields, const TimerOwner& owner, EngineVersion engine,
                            std::vector<ActorMember>& parts) {
    const std::string prefix = owner.suffix + ":";
    for (const Value& item : fields["timers"].items()) {
        const Fields timer(item, Section::Timer);
        ActorMember part = named_part(timer, prefix, ObjectKind::Timer);
        part.declaration.timer = read_timer_settings(timer, engine);
        part.accesses = read_accesses(timer);
        add_if_named(std::move(part), parts);
    }
    for (const Value& item : fields["delays"].items()) {
        const Fields delay(item, key_table::kDelaySection);
        ActorMember part = named_part(delay, prefix, ObjectKind::Delay);
        part.declaration.delay = {
            .duration = delay["duration"].seconds(Sign::NotNegative).value_or(Seconds{}),
            .owner = owner.part,
            .retriggerable = delay["retriggerable"].boolean().value_or(false)};
        part.accesses = read_accesses(delay);
        add_if_named(std::move(part), parts);
    }
}

}  // namespace ticksim
