// Words for the reasons that the simulator records: why something ticked where it did, or did not.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/explain/explain.hpp"
#include "sim/model/reasons.hpp"
#include "sim/model/scenario.hpp"
#include "sim/order/dependencies.hpp"
#include "sim/order/frame_view.hpp"

namespace ticksim {

// A frame that has just run, with its reasons recorded.
struct FrameContext {
    FrameView& view;
    const Dependencies& dependencies;

    const Frame& frame() const { return view.frame(); }
};

// "the spawn on line 9, inside the tick of Player in frame 2".
std::string describe_cause(const Scenario& scenario, const Cause& cause, FrameNumber frame);
std::string describe_cause(const Scenario& scenario, const EventRecord& event, FrameNumber frame);

// The cycle that a function is on, link by link, or nothing.
Explanation describe_cycle(const Scenario& scenario, const Dependencies& dependencies,
                           ObjectId tick);

// The waits that moved a function out of its own group, link by link, or nothing.
Explanation describe_move(const Scenario& scenario, const Dependencies& dependencies,
                          ObjectId tick);

// The changes that the simulator has recorded for one thing that ticks, for its actor and for the
// world. It answers "what had last disabled it, when this frame was planned?":
//
//     history.latest(ChangeKind::Disabled, skip.changes_before)
class TickHistory {
public:
    struct Entry {
        WorldChange change;
        FrameNumber frame = 0;
        std::uint32_t position = 0;  // Among its frame's changes.

        bool is_after(const Entry& other) const {
            return std::pair(frame, position) > std::pair(other.frame, other.position);
        }
    };

    TickHistory(const Scenario& scenario, ObjectId tick) : scenario_(scenario), tick_(tick) {}

    // Call these around the questions about each frame.
    void begin_frame(FrameNumber frame, const Reasons& reasons);
    void end_frame(const Reasons& reasons);

    // Of the changes in earlier frames, and the first `changes_before` of this one.
    std::optional<Entry> latest(ChangeKind kind, std::uint32_t changes_before) const;
    std::uint64_t count_since_last_tick(ChangeKind kind, std::uint32_t changes_before) const;
    bool is_active(std::uint32_t changes_before) const;

    // The first of this frame's other changes.
    std::optional<Entry> next(ChangeKind kind, std::uint32_t changes_before) const;

    const std::vector<Entry>& this_frame() const { return this_frame_; }

    // In an earlier frame.
    std::optional<FrameNumber> last_tick() const { return last_tick_; }

private:
    bool concerns_it(const WorldChange& change) const;

    const Scenario& scenario_;
    ObjectId tick_;
    FrameNumber frame_ = 0;
    std::vector<Entry> this_frame_;
    std::map<ChangeKind, Entry> earlier_;
    std::map<ChangeKind, std::uint64_t> counts_;
    std::optional<FrameNumber> last_tick_;
};

// "the disable_tick on line 9, inside the tick of Player in frame 2".
std::string describe_cause(const Scenario& scenario, const TickHistory::Entry& entry);

// Why something did not tick in one frame.
struct Absence {
    std::string reason;  // Follows "because", and is the same in every frame like this one.
    Explanation details;
    bool is_waiting = false;  // It will tick again by itself.
};

// Puts the simulator's record of that into words. The world must be watching `tick`.
Absence why_absent(const Scenario& scenario, ObjectId tick, const FrameContext& context,
                   const TickHistory& history);

// Why something that ticked in this frame had its group, its place and its dt.
Explanation why_present(const Scenario& scenario, ObjectId tick, const FrameContext& context,
                        const TickHistory& history);

// Of two things that both ticked in this frame, in the order that they did: the chain that
// guarantees it, or else why nothing does and how to mend that.
Explanation why_in_order(const Scenario& scenario, TickPair ran, const FrameContext& context);

}  // namespace ticksim
