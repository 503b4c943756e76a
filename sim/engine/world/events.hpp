#pragma once

#include <map>
#include <optional>

#include "sim/engine/world/effects.hpp"
#include "sim/engine/world/event_schedule.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {

// Makes events happen: walks their targets, records what each did, and warns of the idle ones.
class Events {
public:
    Events(const Effects& effects, Frame& frame, Diagnostics& diagnostics);

    void before_frame();

    void inside_tick(TickId tick) {
        if (agenda_.has_events_in_ticks()) {
            for (const Cue cue : agenda_.cues_for(tick)) {
                happen(cue, tick);
            }
        }
    }

    bool are_due_in_ticks() const { return agenda_.has_events_in_ticks(); }

    void end_life_span(TickId actor_tick);
    void warn_of_idle_events() const;

private:
    struct History {
        bool had_effect = false;
        std::optional<Ignored> first_ignored;
    };

    void happen(Cue cue, std::optional<TickId> by);
    void spawn(Slice<Match> targets, EventRecord record);
    void apply_to_living(const Binding& binding, EventRecord record);
    void apply_to_edges(Slice<Match> prerequisites, EventRecord record);
    void note(const EventRecord& record);
    void warn_cannot_tick(TickId function);
    ActorLife life_of(TickId id) const { return effects_.actors.life(*scenario_.ticks[id].actor); }
    const Event& event() const { return scenario_.events[current_]; }

    Effects effects_;
    const Scenario& scenario_;
    Frame& frame_;
    Diagnostics& diagnostics_;
    EventSchedule agenda_;
    EventId current_{};
    IdVector<EventId, History> histories_;
    Budget applications_{limits::kEventApplications};

    // How far into each pool everything has been spawned, so that a pool is walked once in all.
    std::map<Slice<Match>, std::uint32_t> spawned_;
};

}  // namespace ticksim
