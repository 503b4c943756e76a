#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "sim/engine/world/actors.hpp"
#include "sim/engine/world/timelines.hpp"
#include "sim/engine/world/world_time.hpp"

namespace ticksim {

// What each action does to the world.
struct Effects {
    const Scenario& scenario;
    WorldTime& time;
    Scheduler& scheduler;
    Timers& timers;
    Delays& delays;
    Meshes& meshes;
    Actors& actors;
    Components& components;
    Timelines& timelines;

    // Does `event` to the target and the prerequisite in `record`, which are alive. Returns why it
    // did nothing, if so.
    std::optional<Ignored> apply(const Event& event, const EventRecord& record, Frame& frame) const;
};

// Undoes each pause, set_time_dilation and disable_tick that has a `for`, once that time is up.
// Where several overlap on one target, the last to end restores what stood before the first: two
// hit-stops in a row do not leave the game in slow motion.
class TimedUndo {
public:
    explicit TimedUndo(const Effects& effects) : effects_(effects) {}

    // Call it just before `record` is applied. The time counts from the start of `first_frame`.
    void remember(const Event& event, const EventRecord& record, FrameNumber first_frame);

    // What is to be applied before this frame, in the order that the events happened.
    std::vector<EventRecord> take_due(FrameNumber frame);

private:
    // With the number of the target's actor, since another may have its id before the time is up.
    using Setting = std::tuple<Action, std::optional<ObjectId>, std::optional<std::uint32_t>>;

    struct Overlap {
        std::optional<EventRecord> undo;  // None if the first event found things that way already.
        std::size_t running = 0;
    };

    Setting setting_of(const EventRecord& record) const;
    std::optional<EventRecord> undo_of(const EventRecord& record) const;

    Effects effects_;
    std::map<Setting, Overlap> overlaps_;
    std::multimap<FrameNumber, std::pair<Setting, EventId>> endings_;
    LimitCounter running_{limits::kTimedEvents};
};

}  // namespace ticksim
