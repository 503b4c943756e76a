#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// What events have done to one thing that ticks, and when it last ticked.
class TickHistory {
public:
    TickHistory(const Scenario& scenario, TickId tick);

    // Takes in the frame's events up to the tick's place in it, or all of them if it has none.
    void begin(const Frame& frame, std::uint32_t position);
    void end(const Frame& frame, std::uint32_t position);

    // The latest event of this kind that changed the tick or its actor, in words. For a pause, the
    // latest that is still in force.
    std::optional<std::string> cause(Action action) const;

    // As above, but only one from before the present frame was planned.
    std::optional<std::string> cause_when_planned(Action action) const;

    // Of those that start or stop it: enabling, disabling, spawning, destroying and their like.
    std::optional<Action> last_switch() const { return last_switch_; }
    std::optional<Action> last_stop() const { return last_stop_; }
    bool has_ticked_since_switch() const { return has_ticked_since_switch_; }

    std::optional<FrameNumber> last_tick() const { return last_tick_; }
    Dilation dilation() const { return dilation_; }

private:
    struct Happening {
        EventRecord event;
        FrameNumber frame = 0;
    };
    using Latest = std::map<Action, Happening>;

    void hear_until(const Frame& frame, std::uint32_t position);
    void hear(const EventRecord& event, FrameNumber frame);
    bool concerns_it(const EventRecord& event) const;
    std::optional<std::string> cause_in(const Latest& latest, Action action) const;

    const Scenario& scenario_;
    TickId tick_;
    std::size_t events_heard_ = 0;
    Latest latest_;
    Latest when_planned_;
    std::optional<Action> last_switch_;
    std::optional<Action> last_stop_;
    bool has_ticked_since_switch_ = false;
    std::optional<FrameNumber> last_tick_;
    Dilation dilation_;
};

}  // namespace ticksim
