#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/model/event.hpp"

// What a run did, as plain data.
namespace ticksim {

struct TickRecord {
    ObjectId tick{};
    Seconds dt;
    Step step{};

    bool operator==(const TickRecord&) const = default;
};

// One application of an event to one target.
struct EventRecord {
    Action action{};
    std::optional<Ignored> ignored;
    bool restart = false;
    bool reverse = false;
    std::optional<ObjectId> target;
    std::optional<ObjectId> by;
    std::optional<ObjectId> depends_on;  // A trace calls it spec_of(action).prerequisite.name.
    EventValue value;
    std::uint32_t count = 0;          // Of instances added.
    Trigger trigger = Trigger::Tick;  // Of `by`.

    // If `target` is a template: the number of the copy that `#` meant, and that is not alive.
    std::optional<std::uint32_t> target_number;

    // Traces leave these out.
    std::uint32_t ticks_before = 0;        // Places it among the frame's ticks.
    bool is_target_named = false;          // The event names it outright, and not by a pattern.
    std::optional<EventId> event;          // None for a life span that ended.
    std::optional<ObjectId> life_span_of;  // The actor whose life span set it off, if one did.

    bool operator==(const EventRecord&) const = default;
};

struct CycleRecord {
    ObjectId tick{};
    ObjectId ignored{};

    bool operator==(const CycleRecord&) const = default;
};

struct EdgeRecord {
    ObjectId tick{};
    ObjectId prerequisite{};
};

struct Frame {
    FrameNumber number = 0;
    Instant time;
    Seconds delta;
    bool paused = false;
    bool repeats_ticks = false;  // Known to be those of the frame before. A sink may save the work.
    std::vector<TickRecord> ticks;
    std::vector<EventRecord> events;
    std::vector<CycleRecord> cycles;
    std::vector<RemovalRecord> removals;

    // The edges that came to stand in it, however briefly: those of new actors, and added ones.
    std::vector<EdgeRecord> new_edges;

    // The parts of the actors that were spawned from a class. Each id is new, or was that of an
    // actor which was destroyed in an earlier frame, so what is kept under it must be forgotten.
    std::vector<ObjectId> spawned_ids;

    // The functions that no event may have switched on or off: `stagger_frames`, or the engine's
    // code in a tick.
    std::vector<ObjectId> switched;
};

}  // namespace ticksim
