#pragma once

#include <queue>
#include <span>
#include <vector>

#include "sim/model/scenario.hpp"

namespace ticksim {

// An event that is to happen now, and which of its bindings applies.
struct DueEvent {
    EventId event{};
    std::uint32_t binding = 0;

    auto operator<=>(const DueEvent&) const = default;
};

// Knows which events happen in which frame, and inside which ticks. A frame costs only as much as
// the events that are in it.
class EventSchedule {
public:
    explicit EventSchedule(const Scenario& scenario);

    void begin_frame(FrameNumber frame);

    // The frame's events that have no `by`, in file order.
    std::span<const DueEvent> before_frame() const { return before_frame_; }

    // True too if there are only events in a BeginPlay or an EndPlay.
    bool has_events_in_ticks() const { return !lists_in_use_.empty(); }

    // Replaces `due` with the events that happen inside this tick, or this actor's BeginPlay or
    // EndPlay, in file order. An event of a template is given if it may be due for any copy.
    void find_events_in(ObjectId tick, Trigger trigger, std::vector<DueEvent>& due) const;

private:
    // Events with the same `by` share one list, so that a pattern is spread over its matches once.
    enum class ByListId : std::uint32_t {};

    // A `by` list that names a tick, and the position of that name in the list.
    struct Membership {
        ByListId list{};
        std::uint32_t position = 0;
    };

    using NextFrame = std::pair<FrameNumber, EventId>;

    void add_events_of(ObjectId member, ObjectId tick, Trigger trigger,
                       std::vector<DueEvent>& due) const;
    void add_occurrence(EventId id);
    FrameNumber add_occurrences_in_time(EventId id, FrameNumber frame);

    const Scenario& scenario_;
    std::priority_queue<NextFrame, std::vector<NextFrame>, std::greater<>> upcoming_;
    std::vector<DueEvent> before_frame_;

    IdVector<EventId, std::uint64_t> occurrences_;  // So far, of those that repeat in time.
    LimitCounter in_frame_{limits::kEventApplications};

    IdVector<EventId, ByListId> list_of_;
    IdVector<ObjectId, std::vector<Membership>> memberships_;
    IdVector<ByListId, std::vector<EventId>> events_of_;  // This frame's.
    std::vector<ByListId> lists_in_use_;
};

}  // namespace ticksim
