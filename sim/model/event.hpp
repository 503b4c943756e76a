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

// Where in an actor's life an event with `by` happens: in a tick, or as play begins or ends.
enum class Trigger : std::uint8_t { Tick, BeginPlay, EndPlay };

// What it adds to the actor's name.
constexpr Words<3> words_of(Trigger /*tag*/) { return {"", ":BeginPlay", ":EndPlay"}; }

// One thing that a name or a pattern stands for. Spawned actors are not there to be listed when a
// scenario loads, so a match of their class's template stands for them: see spawning.hpp.
struct Match {
    ObjectId id{};
    bool by_pattern = false;
    bool reference_goes_on = false;  // It comes from the same pattern as the match before it.
    bool is_template = false;        // It stands for this part of each copy of the class.
    bool is_own_part = false;        // Of a template: it stands only for that of `self`.
    Trigger trigger = Trigger::Tick;
    CopyFilterId filter{};  // Narrows it further. The first filter lets everything pass.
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
    // Of a class's event: it happens only while this actor is alive. If that is a template, it
    // happens for each living copy. An event that is `by` the class's own ticks alone needs no
    // owner.
    std::optional<ActorId> owner;
    std::optional<SpawnedClassId> of_spawned_class;
    std::optional<Slice<Match>> by;  // None: it happens before the frame.

    // One for all of `by`, or one for each of its matches where `self` or `#` makes them differ.
    std::vector<Binding> bindings;

    EventValue value;
    bool restart = false;
    bool reverse = false;
    std::uint64_t spawn_count = std::numeric_limits<std::uint64_t>::max();
    std::optional<SpawnedClassId> class_to_spawn;  // Of a spawn from a class, which has no targets.
    InstanceArguments instances;

    // False only if it is sure not to happen in that frame.
    bool may_happen_in(FrameNumber frame) const {
        return frames.contains(frame) && (frame - frames.from) % every == 0;
    }
};

}  // namespace ticksim
