#pragma once

#include <limits>
#include <optional>
#include <variant>
#include <vector>

#include "sim/model/actions.hpp"
#include "sim/model/declarations.hpp"
#include "sim/model/frame_clock.hpp"

namespace ticksim {

inline constexpr FrameNumber kLastPossibleFrame = std::numeric_limits<std::int32_t>::max();

// Both ends are included.
struct FrameRange {
    FrameNumber from = 1;
    FrameNumber to = kLastPossibleFrame;

    bool contains(FrameNumber frame) const { return from <= frame && frame <= to; }
};

// One thing that a name or a pattern stands for.
struct Match {
    TickId id{};
    bool by_pattern = false;
};

// An event's `value`; which kind it holds follows from the action.
using EventValue = std::variant<std::monostate, bool, Seconds, Dilation, TickGroup>;

// What an event's references stand for, when it happens inside one particular tick.
struct Binding {
    Slice<Match> targets;
    Slice<Match> depends_on;  // Or the `parent` of an attach, or the `controller` of a possess.
    bool is_one_for_each = false;  // Each target goes with only the one at its own position there.
};

// An `every` in seconds: the event happens once for each of first, first + period ... up to last.
struct RepeatInTime {
    RealTime first;
    RealTime period;
    RealTime last{std::numeric_limits<double>::infinity()};
};

// One item of a scenario's `events`.
struct Event {
    SourceOffset place{};
    Action action = Action::Pause;

    FrameRange frames;
    FrameNumber every = 1;
    std::optional<RepeatInTime> repeat_in_time;  // In place of `every`.
    std::optional<FramesOrTime> undo_after;      // Its `for`.
    bool is_of_class = false;
    std::optional<ActorId> owner;  // Of a class's event: it happens only while this actor is alive.
    std::optional<Slice<Match>> by;  // None: it happens before the frame.

    // One for all of `by`, or one for each of its matches where `self` or `#` makes them differ.
    std::vector<Binding> bindings;

    EventValue value;
    bool restart = false;
    std::uint64_t spawn_count = std::numeric_limits<std::uint64_t>::max();
    std::optional<SpawnPoolId> spawn_pool;  // Of a spawn from a class, which has no targets.
    InstanceArguments instances;

    // False only if it is sure not to happen in that frame.
    bool may_happen_in(FrameNumber frame) const {
        return frames.contains(frame) && (frame - frames.from) % every == 0;
    }
};

}  // namespace ticksim
