#pragma once

#include <optional>

#include "sim/base/diagnostics.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"
#include "sim/model/world_state.hpp"

namespace ticksim {

// Warns of events that cannot do what their author meant, and at the end of the run of those that
// never did anything.
class EventWarnings {
public:
    EventWarnings(const Scenario& scenario, Diagnostics& diagnostics)
        : scenario_(scenario), diagnostics_(diagnostics), outcomes_(scenario.events.size()) {}

    // Show it each record of an event.
    void see(const EventRecord& record);

    // An enable_tick has named a function that never registers.
    void warn_cannot_tick(EventId event, TickId function, TickState state);
    void warn_none_left(EventId event, FrameNumber frame);
    void warn_of_idle_events();

private:
    struct Outcome {
        bool had_effect = false;
        std::optional<Ignored> first_ignored;
    };

    const Scenario& scenario_;
    Diagnostics& diagnostics_;
    IdVector<EventId, Outcome> outcomes_;
};

}  // namespace ticksim
