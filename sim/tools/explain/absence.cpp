#include "sim/tools/explain/absence.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/groups.hpp"

namespace ticksim {
namespace {

struct Inquiry {
    const Scenario& scenario;
    TickId tick;
    const Scene& scene;
    const TickHistory& past;

    const TickDeclaration& declared() const { return scenario.ticks[tick]; }
    std::string line() const {
        return fmt::format("line {}", scenario.source.line_number(declared().place));
    }

    bool changed_in_mid_frame(Action action) const {
        return past.cause(action) != past.cause_when_planned(action);
    }

    Absence paused() const {
        Explanation details{fmt::format(
            "paused by {}", past.cause_when_planned(Action::Pause).value_or("'pauses'"))};
        details.emplace_back(declared().kind == TickKind::Timer
                                 ? "timers stand still in a pause"
                                 : "only what has 'when_paused: true' ticks in a pause");
        return {"the game is paused", details};
    }

    Absence destroyed() const {
        return {fmt::format("its actor was destroyed by {}", *past.cause(Action::Destroy)), {}};
    }

    Absence disabled() const {
        if (const auto cause = past.cause(Action::DisableTick)) {
            return {"it is disabled", {fmt::format("disabled by {}", *cause)}};
        }
        const auto start =
            std::ranges::find(scenario.staggered_starts, tick, &StaggeredStart::tick);
        return {
            "it is disabled",
            {start == scenario.staggered_starts.end()
                 ? fmt::format("it starts disabled ({}), and no enable_tick has reached it", line())
                 : fmt::format("'stagger_frames' ({}) enables it before frame {}", line(),
                               start->frame)}};
    }

    Absence cooling() const {
        Absence absence{"it is cooling", {}, true};
        const std::string declared_at =
            fmt::format("line {}", scenario.source.line_number(declared().interval_place));
        absence.details.push_back(
            fmt::format("its interval is {} s ({})", scene.world.function(tick).interval,
                        past.cause(Action::SetInterval).value_or(declared_at)));
        if (const std::optional<Seconds> left = scene.world.cooldown_left(tick)) {
            absence.details.push_back(
                fmt::format("{} s of its cooldown are left after this frame; it is due once that "
                            "is less than a frame's delta",
                            *left));
        }
        if (scene.frame().paused && scenario.paused_intervals == PausedIntervals::Stall) {
            absence.details.emplace_back(
                "under 'paused_intervals: stall' its cooldown stands still for the rest of the "
                "pause");
        }
        return absence;
    }

    // It is enabled now, but was not when it mattered.
    Absence joined_too_late() const {
        Absence absence{"it joined too late for the frame", {}, true};
        if (const auto action = past.last_switch()) {
            absence.details.push_back(fmt::format("it joined by {}", *past.cause(*action)));
        }
        if (scene.frame().paused) {
            absence.details.emplace_back(
                "a paused frame lists what will tick before anything runs");
            return absence;
        }
        for (const Visit& visit : scene.dependencies.reasons().visits) {
            for (const Dependency& link : scene.dependencies.of(visit.tick)) {
                if (link.edge.prerequisite == tick && link.outcome == EdgeOutcome::Disabled) {
                    absence.details.push_back(
                        fmt::format("{}, so it was visited while still disabled, and a function is "
                                    "visited once a frame",
                                    describe(scenario, link)));
                    return absence;
                }
            }
        }
        absence.details.push_back(fmt::format("the engine gives up after {} rounds of NewlySpawned",
                                              int{kNewlySpawnedRounds}));
        return absence;
    }

    std::optional<Absence> never_registers() const {
        const TickSettings& settings = declared().settings;
        if (!settings.can_ever_tick) {
            return Absence{
                "it cannot ever tick",
                {fmt::format("nothing ticks unless it asks to; give it 'tick: true' ({})",
                             line())}};
        }
        if (scenario.dedicated_server && !settings.on_dedicated_server) {
            return Absence{"it does not tick on a dedicated server",
                           {fmt::format("the scenario has 'dedicated_server: true', and it has "
                                        "'on_dedicated_server: false' ({})",
                                        line())}};
        }
        return std::nullopt;
    }

    std::optional<Absence> out_of_play() const {
        const ActorLife life = scene.world.life(*declared().actor);
        if (life == ActorLife::Unspawned) {
            return Absence{"its actor is not spawned",
                           {"the actor has 'placed: false', and no spawn has reached it"}};
        }
        return life == ActorLife::Destroyed ? std::optional(destroyed()) : std::nullopt;
    }

    // It had a task, and the turn passed.
    Absence passed_over() const {
        const TickId actor_tick = scenario.actors[*declared().actor].ticks.first;
        if (scenario.viewports_only && !declared().settings.in_viewports &&
            !scenario.ticks[actor_tick].settings.in_viewports) {
            return {
                "the world is 'viewports_only'",
                {fmt::format("neither it nor its actor has 'in_viewports: true' ({})", line())}};
        }
        return past.last_stop() == Action::Destroy ? destroyed() : disabled();
    }

    Absence of_function() const {
        if (const std::optional<Absence> absence = never_registers()) {
            return *absence;
        }
        const std::vector<Turn>& turns = scene.dependencies.reasons().turns;
        if (std::ranges::find(turns, tick, &Turn::tick) != turns.end()) {
            return passed_over();
        }
        if (const Visit* visit = scene.dependencies.visit_of(tick);
            visit != nullptr && !visit->has_task) {
            return cooling();
        }
        if (const std::optional<Absence> absence = out_of_play()) {
            return *absence;
        }
        const TickFunction& function = scene.world.function(tick);
        if (!function.is_enabled()) {
            return disabled();
        }
        if (!scene.frame().paused) {
            const bool has_just_joined =
                changed_in_mid_frame(Action::EnableTick) || changed_in_mid_frame(Action::Spawn);
            return has_just_joined ? joined_too_late() : cooling();
        }
        if (!function.when_paused || changed_in_mid_frame(Action::SetTickWhenPaused)) {
            return paused();
        }
        return function.is_cooling() ? cooling() : joined_too_late();
    }

    Absence of_timer() const {
        if (const std::optional<Absence> absence = out_of_play()) {
            return *absence;
        }
        const TimerSettings& timer = declared().timer;
        const std::optional<std::string> start = past.cause(Action::StartTimer);
        if (past.last_switch() == Action::ClearTimer) {
            return {"it is cleared",
                    {fmt::format("cleared by {}", *past.cause(Action::ClearTimer))}};
        }
        if (!timer.start && !start) {
            return {"it is not started",
                    {fmt::format("it has 'start: false' ({}), and no start_timer has reached it",
                                 line())}};
        }
        if (!timer.loop && past.has_ticked_since_switch()) {
            return {"it has fired and does not loop",
                    {fmt::format("it fired in frame {}", *past.last_tick())}};
        }
        if (scene.frame().paused) {
            return paused();
        }
        return {"it is not due",
                {fmt::format("it has a rate of {} s and a first delay of {} s ({})", timer.rate,
                             timer.first_delay, line()),
                 fmt::format("it was started {}, and the frame that starts a timer never counts",
                             start ? "by " + *start : "when its actor began play")},
                true};
    }
};

}  // namespace

Absence why_absent(const Scenario& scenario, TickId tick, const Scene& scene,
                   const TickHistory& past) {
    const Inquiry inquiry{scenario, tick, scene, past};
    const TickKind kind = scenario.ticks[tick].kind;
    if (is_tick_function(kind)) {
        return inquiry.of_function();
    }
    return kind == TickKind::Timer ? inquiry.of_timer() : inquiry.paused();
}

}  // namespace ticksim
