#pragma once

#include <vector>

#include "sim/model/declarations.hpp"

// What a scenario tells lint about its author's intent. None of it changes a run.
namespace ticksim {

// A free name from `reads` or `writes`.
enum class ThingId : std::uint32_t {};

struct Access {
    ThingId thing{};
    TickId tick{};
    SourceOffset place{};
    bool writes = false;
};

enum class LintCode : std::uint8_t {
    StaleRead,
    OrderByLuck,
    Cycle,
    DroppedDependency,
    DependencyIgnoredInPause,
    WrongRemoval,
    EventNeverHappened,
    IntervalOnBoundary,
    IntervalSpike,
};

constexpr Words<9> words_of(LintCode /*tag*/) {
    return {"stale-read",
            "order-by-luck",
            "cycle",
            "dropped-dependency",
            "dependency-ignored-in-pause",
            "wrong-removal",
            "event-never-happened",
            "interval-on-boundary",
            "interval-spike"};
}

// All that one name of an `allow` entry matches, ascending.
struct AllowedName {
    std::vector<TickId> ticks;
    std::vector<ThingId> things;
};

// Accepts each finding of its code that involves a match of every one of its names.
struct Allowance {
    SourceOffset place{};
    LintCode code{};
    std::vector<AllowedName> names;
};

// A prerequisite that never reached its list, because one side can never tick (T2).
struct DroppedEdge {
    TickId dependant{};
    Edge edge;
};

}  // namespace ticksim
