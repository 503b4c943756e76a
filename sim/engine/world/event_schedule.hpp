#pragma once

#include <queue>
#include <span>
#include <vector>

#include "sim/model/scenario.hpp"

namespace ticksim {

// An event that is to happen now, and which of its bindings applies.
struct Cue {
    EventId event{};
    std::uint32_t binding = 0;

    auto operator<=>(const Cue&) const = default;
};

// Knows which events happen when. A frame costs only as much as the events that are in it.
class EventSchedule {
public:
    explicit EventSchedule(const Scenario& scenario);

    // Returns the frame's events that have no `by`, in file order.
    std::span<const EventId> begin_frame(FrameNumber frame);

    bool has_events_in_ticks() const { return !opened_.empty(); }

    // The events that happen inside this tick, in file order.
    std::span<const Cue> cues_for(TickId tick);

private:
    // Events with the same `by` share one audience, so a pattern is spread over its matches once.
    enum class AudienceId : std::uint32_t {};

    struct Seat {
        AudienceId audience{};
        std::uint32_t number = 0;  // The tick's place among the matches of `by`.
    };

    using Appointment = std::pair<FrameNumber, EventId>;

    const Scenario& scenario_;
    std::priority_queue<Appointment, std::vector<Appointment>, std::greater<>> upcoming_;
    std::vector<EventId> before_frame_;

    IdVector<EventId, AudienceId> audience_of_;
    IdVector<TickId, std::vector<Seat>> seats_;
    IdVector<AudienceId, std::vector<EventId>> open_;  // This frame's events.
    std::vector<AudienceId> opened_;
    std::vector<Cue> cues_;
};

}  // namespace ticksim
