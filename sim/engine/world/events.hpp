// A scenario's events: when each is due, and how it is made to happen.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <queue>
#include <span>
#include <vector>

#include "sim/engine/world/effects.hpp"
#include "sim/engine/world/spawner.hpp"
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

// Makes a scenario's events happen: walks their targets, and adds to the frame what each did.
//
// Events nest. A spawn runs the new actor's BeginPlay events before it spawns the next actor, and
// those may spawn in turn. A scenario sets how deep that goes, so the events under way are kept on
// a stack of this class's own, and not on the call stack.
class EventRunner {
public:
    EventRunner(const Effects& effects, Spawner& spawner, Frame& frame, ReasonRecorder& recorder);

    // Call it first in each frame. In frame 1 the placed actors begin play, and later each
    // `for` that has run out is undone.
    void begin_frame();

    // The frame's events that have no `by`.
    void run_before_frame();

    void run_inside(ObjectId tick) {
        if (schedule_.has_events_in_ticks() && push_events_in(tick, Trigger::Tick)) {
            run_stack();
        }
    }

    bool has_events_in_ticks() const { return schedule_.has_events_in_ticks(); }

    const EventSchedule& schedule() const { return schedule_; }

    void end_life_span(ObjectId actor_tick);

private:
    // The events of one tick, BeginPlay or EndPlay, and how far they have got.
    struct Level {
        std::optional<ObjectId> by;
        Trigger trigger = Trigger::Tick;
        std::vector<DueEvent> events;
        std::size_t next_event = 0;
        // The events of a spawned class are gone through for each of its copies, by number.
        std::uint32_t copy_number = 0;
        // Of that event:
        std::optional<ActorId> self;
        std::vector<Spawner::Living> living_targets;
        std::size_t next_target = 0;
        std::uint64_t targets_reached = 0;
        std::optional<EventRecord> then_destroy;  // Of an EndPlay: the destroy that waits for it.
    };

    void begin_play_of_placed_actors();
    Level& push_level(std::optional<ObjectId> by, Trigger trigger);
    bool push_events_in(ObjectId tick, Trigger trigger);
    bool push_play_event(ActorId actor, Trigger trigger);
    void run_stack();
    void go_to_next_event(Level& level) const;
    bool find_self(Level& level, const Event& event) const;

    // Each goes on with the level's next event. It returns false if it has pushed another level,
    // and must be called again once that one is done.
    bool continue_event(Level& level);
    bool continue_spawn(Level& level, Slice<Match> pool, EventRecord record);
    bool continue_spawn_from_class(Level& level, EventRecord record);
    bool continue_with_living(Level& level, const Binding& binding, EventRecord record);

    bool begin_destroy(const EventRecord& record);
    bool destroy_in_turn(std::optional<EventRecord> record);
    std::optional<EventRecord> finish_destroy(EventRecord record);
    bool apply_to_prerequisites(Slice<Match> prerequisites, std::optional<ActorId> self,
                                EventRecord record);
    void apply(EventRecord record);
    void add_record(const EventRecord& record);

    Effects effects_;
    const Scenario& scenario_;
    Frame& frame_;
    ReasonRecorder& recorder_;
    EventSchedule schedule_;
    TimedUndo undo_;
    Spawner& spawner_;
    std::vector<Spawner::Living> living_prerequisites_;
    LimitCounter applications_{limits::kEventApplications};

    std::deque<Level> stack_;  // Levels past `depth_` are kept for their memory.
    std::size_t depth_ = 0;
    bool is_mid_frame_ = false;

    // How far into each pool everything has been spawned, so that a pool is walked once in all.
    std::map<Slice<Match>, std::uint32_t> spawned_;
};

}  // namespace ticksim
