#pragma once

#include <bitset>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/model/frame.hpp"

// `detail: summary`: a run boiled down to one entry for each declaration, with no order in it.
// Its ids stand for names in a table of its own, where the copies of an actor are one: Enemy_*.
namespace ticksim {

struct Occurrences {
    std::uint64_t count = 0;
    FrameNumber first = 0;  // Both are 0 while the count is.
    FrameNumber last = 0;

    void add(FrameNumber frame) {
        first = count++ == 0 ? frame : first;
        last = frame;
    }

    bool operator==(const Occurrences&) const = default;
};

// Each prerequisite, with the most of its copies that any one tick had.
using PrerequisiteCounts = std::map<TickId, std::uint32_t>;

struct TickSummary {
    TickId name{};
    Occurrences ticks;
    std::bitset<kWords<Step>.size()> groups;
    Seconds least_dt;
    Seconds most_dt;
    PrerequisiteCounts waited_for;
    // Which edge of a cycle gives way is luck, so all of them are here and none is in `waited_for`.
    PrerequisiteCounts in_cycle_with;
};

struct EventSummary {
    // Without `by` and `ignored`: of two ticks that make one call, which finds it done is luck.
    EventRecord event;
    Occurrences times;
    std::uint64_t ignored = 0;
    std::set<TickId> by;
};

struct MeshSummary {
    MeshState state;           // Each list ascending.
    std::uint64_t copies = 1;  // That end this way.
};

struct Summary {
    std::vector<TickSummary> ticks;
    std::vector<EventSummary> events;
    std::vector<MeshSummary> meshes;
    FrameNumber frames = 0;
    FrameNumber paused_frames = 0;
    Instant time;  // Game time at the end.
};

std::vector<std::string_view> groups_of(const TickSummary& tick);

// "0.25", or "0.25 to 0.3".
std::string describe_dt(const TickSummary& tick);

// "Player", "Tank_* (4)", sorted.
std::vector<std::string> describe(const PrerequisiteCounts& prerequisites, const Names& names);

std::vector<std::string> sorted_names(const std::set<TickId>& ids, const Names& names);

}  // namespace ticksim
