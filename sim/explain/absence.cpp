// Why something did not tick in a frame.
#include "sim/explain/causes.hpp"

#include <algorithm>
#include <cassert>

#include "sim/base/text.hpp"
#include "sim/model/groups.hpp"

namespace ticksim {
namespace {

// One function for each SkipReason.
struct AbsenceWording {
    const Scenario& scenario;
    const Skip& skip;
    const FrameContext& context;
    const TickHistory& history;

    const ObjectDeclaration& declared() const { return scenario.ticks[skip.tick]; }
    std::string line() const { return scenario.source.describe_line(declared().place); }
    std::optional<TickHistory::Entry> latest(ChangeKind kind) const {
        return history.latest(kind, skip.changes_before);
    }
    std::string cause_of(ChangeKind kind) const {
        return describe_cause(scenario, latest(kind).value());
    }

    std::string why_it_starts_disabled() const {
        if (const std::optional<FrameNumber> wait = stagger_of(scenario, skip.tick)) {
            return fmt::format("'stagger_frames' ({}) enables it {}", line(),
                               scenario.actors[*declared().actor].placed
                                   ? "before " + scenario.clock.describe(1 + *wait)
                                   : counted(*wait, "frame") + " after its spawn");
        }
        if (declared().auto_activate == false && is_movement(declared().component_kind)) {
            return fmt::format(
                "it has 'auto_activate: false' ({}), so it starts inactive, and no activate or "
                "enable_tick has reached it",
                line());
        }
        return fmt::format("it starts disabled ({}), and no enable_tick has reached it", line());
    }

    Absence disabled() const {
        const std::optional<TickHistory::Entry> disable = latest(ChangeKind::Disabled);
        Absence absence{"it is disabled",
                        {disable ? "disabled by " + describe_cause(scenario, *disable)
                                 : why_it_starts_disabled()}};
        if (declared().timeline) {
            absence.details.emplace_back(
                "a Timeline ticks only while it plays; play_timeline would start it");
        } else if (history.is_active(skip.changes_before)) {
            absence.details.emplace_back(
                "the component is active, so activate would do nothing; use enable_tick");
        } else if (declared().kind == ObjectKind::Component) {
            absence.details.emplace_back(
                "the component is inactive; activate would enable its tick");
        }
        return absence;
    }

    std::string interval() const {
        const auto set = latest(ChangeKind::IntervalSet);
        if (!set) {
            return fmt::format("its interval is {} s ({})", declared().settings.interval,
                               scenario.source.describe_line(declared().interval_place));
        }
        return fmt::format("its interval is {} s ({})",
                           std::get<Seconds>(scenario.events[*set->change.cause.event].value),
                           describe_cause(scenario, *set));
    }

    Absence cooling() const {
        Absence absence{"it is cooling", {interval()}, true};
        if (history.count_since_last_tick(ChangeKind::CooldownRestarted, skip.changes_before) > 0) {
            absence.details.push_back("its cooldown was restarted by " +
                                      cause_of(ChangeKind::CooldownRestarted));
        }
        absence.details.push_back(
            fmt::format("{} s of its cooldown are left after this frame; it is due once that is "
                        "less than a frame's delta",
                        *skip.time_left));
        return absence;
    }

    Absence stalled() const {
        return {
            "its interval stalls in the pause",
            {interval(),
             "a paused frame starts no cooldown, so it counts down again only once the pause ends",
             "to tick all through a pause, give it no interval"},
            true};
    }

    Absence game_paused() const {
        std::string rule = "only what has 'when_paused: true' ticks in a pause";
        if (declared().kind == ObjectKind::Timer) {
            rule = fmt::format("timers stand still in a pause; it has {} s left", *skip.time_left);
        } else if (declared().kind == ObjectKind::Delay) {
            rule = fmt::format("in a pause a delay counts down only if {} ticks; it has {} s left",
                               scenario.names[declared().delay.owner], *skip.time_left);
        } else if (declared().kind == ObjectKind::Tickable && declared().step != Step::Tickables) {
            rule = fmt::format("{} never runs in a pause", word_for(declared().step));
        }
        // What paused this frame came before its first turn.
        const std::vector<Turn>& turns = context.dependencies.reasons().turns;
        const std::uint32_t before_frame =
            turns.empty() ? skip.changes_before : turns.front().changes_before;
        return {
            "the game is paused",
            {"paused by " +
                 describe_cause(scenario, history.latest(ChangeKind::Paused, before_frame).value()),
             rule}};
    }

    Absence joined_too_late(std::string why) const {
        return {"it joined too late for the frame",
                {"it joined by " + cause_of(ChangeKind::Enabled), std::move(why)},
                true};
    }

    Absence already_planned() const {
        for (const Visit& visit : context.dependencies.reasons().visits) {
            for (const Dependency& link : context.dependencies.of(visit.tick)) {
                if (link.edge.prerequisite == skip.tick && link.outcome == EdgeOutcome::Disabled) {
                    return joined_too_late(describe(scenario, link) +
                                           ", so it was visited while still disabled, and a "
                                           "function is visited once a frame");
                }
            }
        }
        return joined_too_late(
            "it had been visited in this frame already, and a function is visited once a frame");
    }

    Absence not_started() const {
        if (declared().kind == ObjectKind::Delay && history.last_tick()) {
            return {"it is not waiting",
                    {fmt::format("it last resumed in {}, and no start_delay has reached it since",
                                 scenario.clock.describe(*history.last_tick()))}};
        }
        if (declared().kind == ObjectKind::Delay) {
            return {"it is not started", {"no start_delay has reached it"}};
        }
        if (declared().timer.start) {
            return {"it is not started", {"its actor has not begun play"}};
        }
        return {
            "it is not started",
            {fmt::format("it has '{}' ({}), and no start_timer has reached it",
                         declared().timer.next_tick ? "next_tick: true" : "start: false", line())}};
    }

    // Of a timer or a delay: how it came to be running.
    Explanation starts() const {
        const auto count = [&](ChangeKind kind) {
            return history.count_since_last_tick(kind, skip.changes_before);
        };
        const std::string since =
            history.last_tick() ? " since " + scenario.clock.describe(*history.last_tick()) : "";
        Explanation lines{"it was started by " + cause_of(ChangeKind::Started)};
        if (count(ChangeKind::Restarted) > 0) {
            lines.push_back(
                fmt::format("it has been restarted {}{}, and begins again each time; last by {}",
                            counted(count(ChangeKind::Restarted), "time"), since,
                            cause_of(ChangeKind::Restarted)));
        }
        if (count(ChangeKind::StartIgnored) > 0) {
            lines.push_back(fmt::format(
                "it has ignored {}{}, because it was waiting and is not 'retriggerable'; last {}",
                counted(count(ChangeKind::StartIgnored), "further start"), since,
                cause_of(ChangeKind::StartIgnored)));
        }
        if (count(ChangeKind::TimerResumed) > 0) {
            lines.push_back("it was paused, and resumed by " + cause_of(ChangeKind::TimerResumed));
        }
        return lines;
    }

    // Of a timer or a delay: the dilations that do, and do not, slow it.
    Explanation dilations() const {
        Explanation lines;
        const std::vector<Turn>& turns = context.dependencies.reasons().turns;
        const auto global =
            history.latest(ChangeKind::GlobalDilationSet,
                           turns.empty() ? skip.changes_before : turns.front().changes_before);
        if (const Dilation factor = global ? global->change.dilation : scenario.time_dilation;
            factor != Dilation{}) {
            lines.push_back(
                fmt::format("it counts game time, which runs at a global time dilation of {} ({}): "
                            "this frame counted {} s",
                            factor,
                            global ? describe_cause(scenario, *global)
                                   : scenario.source.describe_line(scenario.time_dilation_place),
                            context.frame().delta));
        }
        const auto own = latest(ChangeKind::DilationSet);
        if (const Dilation factor =
                own ? own->change.dilation : scenario.actors[*declared().actor].time_dilation;
            factor != Dilation{}) {
            lines.push_back(
                fmt::format("its actor's time dilation of {} has no effect on it", factor));
        }
        return lines;
    }

    Absence not_due() const {
        Absence absence{
            declared().kind == ObjectKind::Delay ? "it is still waiting" : "it is not due",
            {},
            true};
        const TimerSettings& timer = declared().timer;
        if (declared().kind == ObjectKind::Delay) {
            absence.details.push_back(fmt::format(
                "it has a duration of {} s ({}), and {} s are left; it counts down once a frame",
                declared().delay.duration, line(), *skip.time_left));
        } else if (timer.next_tick) {
            absence.details.emplace_back(
                "a next-tick timer fires in the first Timers step that begins after it is started");
        } else {
            absence.details.push_back(
                fmt::format("it has a rate of {} s and a first delay of {} s ({}), and {} s are "
                            "left; the frame that starts a timer never counts",
                            timer.rate, timer.first_delay, line(), *skip.time_left));
        }
        append_lines(absence.details, starts());
        append_lines(absence.details, dilations());
        return absence;
    }

    Absence still_playing() const {
        const ObjectId id = declared().delay.owner;
        const TimelineSettings& timeline = *scenario.ticks[id].timeline;
        if (timeline.loop) {
            return {"its Timeline loops",
                    {fmt::format("one with 'loop: true' ({}) never finishes", line())}};
        }
        return {
            "its Timeline has not reached its end",
            {fmt::format("{} s of {} s are left, and it finishes once it is strictly past its end",
                         *skip.time_left, timeline.length),
             fmt::format("each tick of {} moves it by {}", scenario.names[id],
                         timeline.ignore_time_dilation
                             ? "the raw delta"
                             : "that tick's dt, which a time dilation scales")},
            true};
    }

    Absence word() const {
        switch (skip.reason) {
            case SkipReason::CannotEverTick:
                return {"it cannot ever tick",
                        {fmt::format("nothing ticks unless it asks to; give it 'tick: true' ({})",
                                     line())}};
            case SkipReason::NotOnDedicatedServer:
                return {"it does not tick on a dedicated server",
                        {fmt::format("the scenario has 'dedicated_server: true', and it has "
                                     "'on_dedicated_server: false' ({})",
                                     line())}};
            case SkipReason::MeshCannotTick:
                return {"its skeletal mesh never ticks",
                        {fmt::format("it registers only if the tick of {} does",
                                     scenario.names[skeletal_mesh_of(scenario, skip.tick)])}};
            case SkipReason::MeshDisabled:
                return {"its skeletal mesh was disabled",
                        {"unregistered by " + cause_of(ChangeKind::Disabled),
                         "the mesh's next tick registers it again"}};
            case SkipReason::NotSpawned:
                return {"its actor is not spawned",
                        {"the actor is not placed in the level, and no spawn has reached it"}};
            case SkipReason::Destroyed:
                return {"its actor was destroyed by " + cause_of(ChangeKind::Destroyed),
                        scenario.actors[*declared().actor].is_ai_controller
                            ? Explanation{"an AIController is also destroyed when its pawn is"}
                            : Explanation{}};
            case SkipReason::Disabled:
                return disabled();
            case SkipReason::Cooling:
                return cooling();
            case SkipReason::StalledInPause:
                return stalled();
            case SkipReason::GamePaused:
                return game_paused();
            case SkipReason::NotInViewports:
                return {"the world is 'viewports_only'",
                        {fmt::format("neither it nor its actor has 'in_viewports: true' ({})",
                                     line())}};
            case SkipReason::AlreadyPlanned:
                return already_planned();
            case SkipReason::OutOfRounds:
                return joined_too_late(
                    fmt::format("the engine gives up after {} rounds of NewlySpawned",
                                int{kNewlySpawnedRounds}));
            case SkipReason::JoinedAfterPlanning:
                return joined_too_late(
                    context.frame().paused
                        ? "a paused frame lists what will tick before any tick function runs"
                        : "the tick groups were over");
            case SkipReason::NotStarted:
                return not_started();
            case SkipReason::Cleared:
                return {"it is cleared", {"cleared by " + cause_of(ChangeKind::Cleared)}};
            case SkipReason::Finished:
                return {"it has fired and does not loop",
                        {"it fired in " + scenario.clock.describe(history.last_tick().value())}};
            case SkipReason::TimerPaused:
                return {"it is paused",
                        {fmt::format("paused by {}, with {} s left",
                                     cause_of(ChangeKind::TimerPaused), *skip.time_left)}};
            case SkipReason::TimelineStopped:
                return {"its Timeline is not playing", {"play_timeline would start it"}};
            case SkipReason::TimelinePlaying:
                return still_playing();
            case SkipReason::NotDue:
                break;
        }
        return not_due();
    }
};

}  // namespace

Absence why_absent(const Scenario& scenario, ObjectId tick, const FrameContext& context,
                   const TickHistory& history) {
    const std::vector<Skip>& skips = context.dependencies.reasons().skips;
    const auto skip = std::find_if(skips.rbegin(), skips.rend(),
                                   [&](const Skip& each) { return each.tick == tick; });
    assert(skip != skips.rend());
    return AbsenceWording{scenario, *skip, context, history}.word();
}

}  // namespace ticksim
