#pragma once

#include <limits>

#include "sim/model/scenario.hpp"

namespace ticksim::enginelog {

// What events may have changed about one tick function, so that a log cannot be held to it.
struct Unsettled {
    bool presence = false;       // Whether it ticks, and how often.
    bool spawned_late = false;   // Its first tick may be that of a spawn in mid-frame (T6).
    bool joins_late = false;     // It may be enabled in the middle of this frame.
    bool group = false;          // Or its end group.
    bool prerequisites = false;  // Its own list may differ,
    bool removals = false;       // and may even lack some that are declared.
    bool dependants = false;     // It may have been added to the list of another.

    bool any() const { return presence || group || prerequisites; }
};

// The tick functions that events touch.
//
// An event before a frame does the same in every play, so `verify` follows it. One inside a tick
// need not: if A enables X and B disables it, luck decides, and an interval or a timer may fall in
// another frame. So from the first frame that can have such an event, what any event changes is
// unsettled.
class EventTargets {
public:
    // `scenario` is that of a run which has yet to start.
    explicit EventTargets(const Scenario& scenario);

    // Whether such an event may have paused, resumed or dilated the game by then.
    bool may_shift_time(FrameNumber frame) const { return shifts_time_ && frame >= first_; }

    Unsettled at(ObjectId id, FrameNumber frame) const;

private:
    static constexpr FrameNumber kNever = std::numeric_limits<FrameNumber>::max();

    // From which frame each member of Unsettled holds.
    struct Since {
        FrameNumber presence = kNever;
        FrameNumber spawned_late = kNever;
        FrameNumber group = kNever;
        FrameNumber prerequisites = kNever;
        FrameNumber removals = kNever;
        FrameNumber dependants = kNever;
        FrameRange joins_late{kNever, 0};
    };

    FrameNumber first_frame_of(const Event& event) const;
    void add(const Event& event);
    void add_actor(const Event& event, ActorId actor);
    void add_function(const Event& event, ObjectId id);

    const Scenario& scenario_;
    FrameNumber first_ = kNever;
    bool shifts_time_ = false;
    IdVector<ObjectId, Since> since_;  // A class's template stands for all its copies.
};

}  // namespace ticksim::enginelog
