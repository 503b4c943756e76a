#include "sim/game/logs/unverifiable_ticks.hpp"

#include <algorithm>

#include "sim/model/spawning.hpp"

namespace ticksim::enginelog {
namespace {

bool changes_ticks(const Event& event) {
    return spec_of(event.action).target != TargetKind::Mesh &&
           event.action != Action::SetHighPriority;
}

// After one of these, the scenario's frames and clocks may no longer line up with the log's.
bool shifts_time(const Event* event) {
    return event->action == Action::Pause || event->action == Action::Resume ||
           event->action == Action::SetTimeDilation;
}

}  // namespace

UnverifiableTicks::UnverifiableTicks(const Scenario& scenario,
                                     const PossiblePrerequisites& possible)
    : scenario_(scenario), possible_(possible), is_affected_(scenario.ticks.size()) {
    for (const Event& event : scenario.events) {
        if (event.by && changes_ticks(event)) {
            events_.push_back(&event);
        }
    }
    const bool time_may_shift = std::ranges::any_of(events_, shifts_time);
    for (const Event& event : scenario.events) {
        // What these do depends on who is alive, even if they come before the frame.
        const bool depends_on_who_lives = event.action == Action::Spawn || event.of_spawned_class ||
                                          changes_prerequisites(event.action);
        if (changes_ticks(event) && (event.by || time_may_shift || depends_on_who_lives)) {
            mark_targets(event);
        }
    }
    if (!time_may_shift) {
        return;
    }
    for (const ActorId actor : scenario.actors.ids()) {
        if (scenario.actors[actor].life_span > Seconds{0}) {
            mark_actor(actor);
        }
    }
    for (const ObjectId id : scenario.ticks.ids()) {
        is_affected_[id] = is_affected_[id] || scenario.ticks[id].stagger_frames > 0;
    }
}

void UnverifiableTicks::mark_actor(ActorId actor) {
    for (const ObjectId id : scenario_.actors[actor].ticks) {
        is_affected_[id] = true;
    }
}

void UnverifiableTicks::mark_targets(const Event& event) {
    if (event.class_to_spawn) {
        const SpawnedClass& spawned = scenario_.spawned_classes[*event.class_to_spawn];
        mark_actor(spawned.template_actor);
        for (const auto& [number, actor] : spawned.named) {
            mark_actor(actor);
        }
    }
    for (const Binding& binding : event.bindings) {
        for (const Match target : scenario_.matches[binding.targets]) {
            for (const ObjectId id : possible_.functions_reached(event.action, target)) {
                is_affected_[id] = is_affected_[id] || event.action != Action::SetTimeDilation;
            }
        }
    }
}

// What would set off an event if it ticked in this frame, in ascending order.
std::vector<ObjectId> UnverifiableTicks::event_sources_in(FrameNumber frame) const {
    std::vector<ObjectId> sources;
    for (const Event* event : events_) {
        for (const Match match :
             scenario_.matches[event->may_happen_in(frame) ? *event->by : Slice<Match>{}]) {
            if (match.trigger != Trigger::Tick) {
                continue;
            }
            for (const ObjectId source : possible_.reached_by(match)) {
                if (is_part_of_template(scenario_, source)) {
                    continue;
                }
                sources.push_back(source);
                // A delay resumes inside its owner's tick if it can, and the log shows that tick.
                if (scenario_.ticks[source].kind == ObjectKind::Delay) {
                    sources.push_back(scenario_.ticks[source].delay.owner);
                }
            }
        }
    }
    std::ranges::sort(sources);
    sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
    return sources;
}

// Whether two timers with events may have raced. The first may have cleared the second, or ended
// its actor's life, so it is enough that one of them fired.
bool UnverifiableTicks::timers_may_tie(const Frame& frame,
                                       const std::vector<ObjectId>& sources) const {
    const auto is_timer = [this](ObjectId id) {
        return scenario_.ticks[id].kind == ObjectKind::Timer;
    };
    const auto ends_life = [](const EventRecord& event) { return !event.event; };
    const auto timers = std::ranges::count_if(sources, is_timer);
    return (timers > 0 && std::ranges::any_of(frame.events, ends_life)) ||
           (timers > 1 && std::ranges::any_of(frame.events, [&](const EventRecord& event) {
                return event.by && is_timer(*event.by);
            }));
}

// Whether two sources of events ran in an order that the log does not show: it has no timers,
// delays, tickables or camera managers.
bool UnverifiableTicks::may_race_unseen(const Frame& frame, const Reasons& reasons,
                                        const std::vector<ObjectId>& sources,
                                        bool is_logged) const {
    const auto unseen = std::ranges::count_if(reasons.turns, [&](const Turn& turn) {
        const ObjectKind kind = scenario_.ticks[turn.tick].kind;
        return (is_tick_function(kind) ? !is_logged : kind != ObjectKind::Timer) &&
               std::ranges::binary_search(sources, turn.tick);
    });
    return unseen > 1 || timers_may_tie(frame, sources);
}

void UnverifiableTicks::pass_unlogged(const Frame& frame, const Reasons& reasons,
                                      const World& world) {
    const std::vector<ObjectId> sources = event_sources_in(frame.number);
    const auto may_fall_due = [&](ObjectId id) {
        const TickFunction& function = world.function(id);
        return function.has_cooled && (function.when_paused || !frame.paused);
    };
    has_diverged_ = has_diverged_ || std::ranges::any_of(sources, may_fall_due) ||
                    may_race_unseen(frame, reasons, sources, false);
}

void UnverifiableTicks::compare(const Frame& frame, const ExpectedFrame& expected_frame,
                                const MatchedFrame& matched, bool is_in_phase) {
    had_diverged_ = has_diverged_;
    if (has_diverged_ || events_.empty()) {
        return;
    }
    const std::vector<ObjectId> sources = event_sources_in(frame.number);
    has_diverged_ = may_race_unseen(frame, expected_frame.reasons(), sources, true);
    const bool groups_may_move = !is_in_phase || possible_.may_form_cycle();
    std::vector<ObjectId> ticked;
    for (const ObjectId id : sources) {
        const ExpectedTick expected = expected_frame[id];
        const LoggedTick* logged = matched.logged(id);
        if (logged != nullptr && expected.turn != nullptr) {
            ticked.push_back(id);
            has_diverged_ = has_diverged_ || (groups_may_move && logged->group != expected.group());
        } else if (logged != nullptr || expected.turn != nullptr) {
            has_diverged_ =
                has_diverged_ || expected.on_interval || (!is_in_phase && expected.is_late());
        }
    }
    std::ranges::sort(ticked, {}, [&](ObjectId id) { return expected_frame[id].turn; });
    has_diverged_ = has_diverged_ || !std::ranges::is_sorted(ticked, {}, [&](ObjectId id) {
                        return matched.logged(id)->line;
                    });
}

}  // namespace ticksim::enginelog
