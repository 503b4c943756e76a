#pragma once

#include <map>
#include <vector>

#include "sim/model/declarations.hpp"

// What a scenario or a suite tells lint about its author's intent. None of it changes a run.
namespace ticksim {

// A piece of game state that `reads` or `writes` names, such as "Player.location".
enum class ValueId : std::uint32_t {};

// One tick's read or write of one value.
struct Access {
    ValueId value{};
    TickId tick{};
    SourceOffset place{};
    bool writes = false;
};

// The expectation that each of `to` is at most so many frames behind the newest write of `from`.
struct ExpectLatency {
    std::string from_label;     // As the author wrote it, for messages only.
    std::vector<ValueId> from;  // Has none of `to`, and so may be empty.
    std::vector<ValueId> to;
    std::vector<std::vector<ValueId>> to_by_name;  // What each name or pattern of `to` matches.
    FrameNumber max_frames = 0;
    bool allow_luck = false;
};

// The kinds of finding. Add a new one at the end, where it is a warning by default.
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
    UnwrittenRead,
    BeginPlayRead,
    TimerNeverFires,
    TimerBurst,
    TicksWhileInactive,
    SkeletalMeshMoved,
    IndexOutOfRange,
    RemovalHitsNothing,
};

constexpr Words<17> words_of(LintCode /*tag*/) {
    return {"stale-read",
            "order-by-luck",
            "cycle",
            "dropped-dependency",
            "dependency-ignored-in-pause",
            "wrong-removal",
            "event-never-happened",
            "interval-on-boundary",
            "interval-spike",
            "unwritten-read",
            "begin-play-read",
            "timer-never-fires",
            "timer-burst",
            "ticks-while-inactive",
            "skeletal-mesh-moved",
            "index-out-of-range",
            "removal-hits-nothing"};
}

// An error fails lint, a warning is only shown, and a code that is off is not reported.
enum class LintLevel : std::uint8_t { Error, Warning, Off };

constexpr Words<3> words_of(LintLevel /*tag*/) { return {"error", "warning", "off"}; }

// So that a suite which passes goes on passing, only the codes of ticksim 0.1 are errors.
constexpr LintLevel default_level(LintCode code) {
    if (code == LintCode::IntervalOnBoundary) {
        return LintLevel::Off;
    }
    return code <= LintCode::IntervalSpike ? LintLevel::Error : LintLevel::Warning;
}

struct LintSettings {
    std::map<LintCode, LintLevel> levels;  // Only the codes that ticksim.yaml names.
    bool strict = false;                   // Makes every warning an error.

    LintLevel level_of(LintCode code) const {
        const auto level = levels.find(code);
        return level == levels.end() ? default_level(code) : level->second;
    }
};

// All that one name of an `allow` entry matches, ascending.
struct AllowedName {
    std::vector<TickId> ticks;
    std::vector<ValueId> values;
};

// An entry of `allow`. It accepts each case of its code that involves a match of all its names.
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
