#pragma once

#include <optional>
#include <vector>

#include "sim/model/actions.hpp"
#include "sim/model/declarations.hpp"
#include "sim/model/event.hpp"

// What the simulator decided in one frame, and why. Each record is made by the code that decides,
// so explain, lint and verify read these and never work the rules out a second time.
namespace ticksim {

// What came of a prerequisite when its dependant was planned.
enum class EdgeOutcome : std::uint8_t {
    Waited,
    ClosedCycle,
    NotRegistered,
    Disabled,
    Cooling,
    AlreadyDone,
};

struct EdgeReason {
    Edge edge;
    EdgeOutcome outcome = EdgeOutcome::Waited;
};

// How an enabled tick function was planned (T4).
struct Visit {
    ObjectId tick{};
    Slice<EdgeReason> edges;
    TickGroup own_group{};
    TickGroup own_end_group{};
    TickGroup earliest_open{};  // Later than PrePhysics if it was planned in mid-frame.
    TickGroup group{};
    TickGroup end_group{};
    bool has_task = false;  // False if it is cooling.
    bool high_priority = false;
    bool was_due = false;  // Its cooldown ended in this frame.
    std::uint32_t changes_before = 0;
    std::size_t turns_before = 0;
};

// Where a tick's dt came from, before its actor's time dilation.
enum class DtSource : std::uint8_t { Delta, RawDelta, SinceLastTick, Rate, Duration, Length };

// A chance to run. One that passes, or that the trace leaves out, still holds its dependants back.
struct Turn {
    ObjectId tick{};
    Step step{};             // A tickable or camera manager keeps its own step in a paused frame.
    std::uint8_t round = 0;  // Of NewlySpawned.
    bool ticked = false;
    // A delay that resumes right after its owner's tick, or a Timeline's Finished event, is part of
    // that tick. The owner's turn is the nearest earlier one that is not marked so.
    bool is_inside_owner = false;
    DtSource dt_source = DtSource::Delta;
    std::uint32_t changes_before = 0;
};

// A function joined in mid-frame because of an event inside a turn.
struct LateJoin {
    ObjectId tick{};
    std::size_t turn = 0;
};

// What brought a change about.
struct Cause {
    enum class Kind : std::uint8_t {
        Placed,  // A placed actor began play.
        StaggerFrames,
        DeclaredPause,  // An entry of `pauses`.
        LifeSpan,
        EngineCode,  // What the engine's class does in the tick of `by`.
        Event,
        EndOfEvent,  // The event's `for` ran out.
    };

    Kind kind = Kind::Placed;
    std::optional<EventId> event;
    std::optional<ObjectId> by;  // What the event happened inside.
    Trigger trigger = Trigger::Tick;
};

enum class ChangeKind : std::uint8_t {
    // Of the world.
    Paused,
    Resumed,
    GlobalDilationSet,
    // Of an actor, under the id of its own tick.
    BeganPlay,
    Destroyed,
    DilationSet,
    // Of a tick function.
    Enabled,
    Disabled,
    IntervalSet,
    CooldownRestarted,
    GroupSet,
    EndGroupSet,
    WhenPausedSet,
    PrioritySet,
    PrerequisiteAdded,
    PrerequisiteRemoved,
    // Of a component.
    Activated,
    Deactivated,
    DeactivateIgnored,  // It was inactive already, so its tick went on.
    // Of a timer or a delay.
    Started,
    Restarted,     // It was running, and begins again.
    StartIgnored,  // A delay was waiting already, and is not retriggerable.
    Cleared,
    TimerPaused,
    TimerResumed,
};

// Something that was done to the world, or to one thing in it.
struct WorldChange {
    ChangeKind kind{};
    std::optional<ObjectId> tick;
    Cause cause;
    Edge edge;          // The prerequisite that was added or removed.
    Dilation dilation;  // The one that was set.
};

// Why something did not tick.
enum class SkipReason : std::uint8_t {
    CannotEverTick,
    NotOnDedicatedServer,
    MeshCannotTick,
    NotSpawned,
    Destroyed,
    MeshDisabled,
    Disabled,
    Cooling,
    StalledInPause,
    GamePaused,
    NotInViewports,
    AlreadyPlanned,       // It joined in mid-frame, but had been visited already.
    OutOfRounds,          // It joined in the last round of NewlySpawned.
    JoinedAfterPlanning,  // In a paused frame, or after the tick groups.
    // Of a timer or a delay.
    NotStarted,
    Cleared,
    Finished,
    TimerPaused,
    NotDue,
    // Of a Timeline's Finished event.
    TimelineStopped,
    TimelinePlaying,
};

struct Skip {
    ObjectId tick{};
    SkipReason reason{};
    std::optional<Seconds> time_left;  // Of a cooldown, a timer or a delay.
    std::uint32_t changes_before = 0;
};

// Each list is in the order that things happened. A record's `changes_before` is the number of
// changes that had been made when it was, so the changes from that one on cannot be its cause.
struct Reasons {
    bool inherits_end_groups = false;  // As the engine version has it (T4).
    std::vector<Visit> visits;         // As they ended, so each comes after those it waits for.
    Pool<EdgeReason> edges;
    std::vector<Turn> turns;
    std::vector<LateJoin> joins;
    std::vector<WorldChange> changes;

    // Only of what World::watch() was given. For one of those that did not tick, the last says why.
    std::vector<Skip> skips;
};

}  // namespace ticksim
