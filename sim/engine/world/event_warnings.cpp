#include "sim/engine/world/event_warnings.hpp"

#include <set>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"

namespace ticksim {
namespace {

std::string_view why_ignored(Action action, Ignored reason) {
    if (reason == Ignored::NoChange && action == Action::Deactivate) {
        return "the component was not active, so its tick was left as it was";
    }
    constexpr Words<kWords<Ignored>.size()> kReasons{
        "things were that way already", "what it names was not spawned yet, or destroyed",
        "what it names cannot tick", "nothing was left to spawn"};
    return kReasons.at(static_cast<std::size_t>(reason));
}

}  // namespace

void EventWarnings::see(const EventRecord& record) {
    Outcome& outcome = outcomes_[*record.event];
    outcome.had_effect = outcome.had_effect || !record.ignored;
    if (!outcome.first_ignored) {
        outcome.first_ignored = record.ignored;
    }
    if (record.ignored == Ignored::CannotTick && record.depends_on) {
        warn_of_dropped_edge(scenario_, *record.target,
                             {*record.depends_on, scenario_.events[*record.event].place},
                             diagnostics_);
    }
}

void EventWarnings::warn_cannot_tick(EventId event, TickId function, TickState state) {
    const bool can_never_tick = state == TickState::CannotEverTick;
    diagnostics_.warn(
        Warning::IdleEvent, scenario_.events[event].place,
        fmt::format("enable_tick did nothing: {} {}", scenario_.names[function],
                    can_never_tick ? "can never tick" : "does not tick on a dedicated server"),
        can_never_tick ? "to enable it later, declare it with 'tick: {start_enabled: false}'" : "");
}

void EventWarnings::warn_none_left(EventId event, FrameNumber frame) {
    const SourceOffset place = scenario_.events[event].place;
    if (!diagnostics_.has_warned(Warning::NoneLeftToSpawn, place)) {
        diagnostics_.warn(
            Warning::NoneLeftToSpawn, place,
            fmt::format("in {} nothing is left to spawn", scenario_.clock.describe(frame)),
            "an actor needs 'placed: false' to be spawned, and is spawned only "
            "once; raise its 'count' for more, or spawn from a 'class'");
    }
}

void EventWarnings::warn_of_idle_events() {
    // An event of a class stands here once for each actor, and is idle only if it is so for all.
    std::set<SourceOffset> acted;
    for (const EventId id : scenario_.events.ids()) {
        if (outcomes_[id].had_effect) {
            acted.insert(scenario_.events[id].place);
        }
    }
    for (const EventId id : scenario_.events.ids()) {
        const Event& event = scenario_.events[id];
        const Outcome& outcome = outcomes_[id];
        if (acted.contains(event.place) ||
            diagnostics_.has_warned(Warning::NoneLeftToSpawn, event.place) ||
            diagnostics_.has_warned(Warning::DroppedPrerequisite, event.place)) {
            continue;
        }
        std::string what = "never happened: what 'by' names did not tick in its frames";
        if (outcome.first_ignored) {
            what =
                fmt::format("did nothing: {}", why_ignored(event.action, *outcome.first_ignored));
        } else if (event.frames.from > scenario_.frames) {
            what = fmt::format("never happened: the run ends with {}",
                               scenario_.clock.describe(scenario_.frames));
        } else if (!event.by) {
            what = "never happened: no actor of its class was alive in its frames";
        }
        diagnostics_.warn(Warning::IdleEvent, event.place,
                          fmt::format("this {} {}", word_for(event.action), what));
    }
}

}  // namespace ticksim
