#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>

#include "sim/base/enum_words.hpp"

// The one table of the kinds of finding. The loader, the schema and the reports follow it.
namespace ticksim {

enum class FindingCode : std::uint8_t {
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
    WriterStopped,
    EventUnused,
    AmbiguousName,
    IntervalStallsInPause,
    DeltaClamped,
    DilationClamped,
    SettingWithoutEffect,
    UnknownEngine,
    AllowUnused,
    NothingExpected,
    NeverMatched,
    RemovalByLuck,
    NotInEngine,
    LosesTime,
    DelayRestarted,
    UnresolvedCode,
};

// An error means that the game would be wrong, or that the scenario checks less than it seems to,
// and fails `check` and `lint`. A warning is about cost, or is often meant, and is only shown.
enum class LintLevel : std::uint8_t { Error, Warning, Off };

constexpr Words<3> words_of(LintLevel /*tag*/) { return {"error", "warning", "off"}; }

struct FindingKind {
    FindingCode code{};
    std::string_view word;
    LintLevel level{};
    std::string_view description;
};

inline constexpr auto kFindingKinds = std::to_array<FindingKind>({
    {FindingCode::StaleRead, "stale-read", LintLevel::Error,
     "A value is read before the tick that writes it, and so lags a frame behind."},
    {FindingCode::OrderByLuck, "order-by-luck", LintLevel::Error,
     "Two ticks use one value in an order that the engine does not guarantee."},
    {FindingCode::Cycle, "cycle", LintLevel::Error,
     "Tick functions depend on each other, so one link gives way."},
    {FindingCode::DroppedDependency, "dropped-dependency", LintLevel::Error,
     "A dependency is dropped, because one side can never tick."},
    {FindingCode::DependencyIgnoredInPause, "dependency-ignored-in-pause", LintLevel::Error,
     "Both ends of a dependency tick in a pause, which ignores dependencies."},
    {FindingCode::WrongRemoval, "wrong-removal", LintLevel::Error,
     "An instanced mesh ends with the wrong instances, or an index stops the engine."},
    {FindingCode::EventNeverHappened, "event-never-happened", LintLevel::Error,
     "One of the scenario's own events does nothing in any variant."},
    {FindingCode::IntervalOnBoundary, "interval-on-boundary", LintLevel::Off,
     "An interval is a whole number of frames, so rounding decides which frame ticks."},
    {FindingCode::IntervalSpike, "interval-spike", LintLevel::Warning,
     "Many ticks with one interval land on one frame."},
    {FindingCode::UnwrittenRead, "unwritten-read", LintLevel::Error,
     "A value is read that no tick ever writes."},
    {FindingCode::BeginPlayRead, "begin-play-read", LintLevel::Error,
     "A BeginPlay reads a value that nothing has written yet."},
    {FindingCode::TimerNeverFires, "timer-never-fires", LintLevel::Warning,
     "A timer is restarted, slowed or paused so that it never fires."},
    {FindingCode::TimerBurst, "timer-burst", LintLevel::Warning,
     "A looping timer fires several times in every frame."},
    {FindingCode::TicksWhileInactive, "ticks-while-inactive", LintLevel::Warning,
     "A component ticks while it is inactive."},
    {FindingCode::SkeletalMeshMoved, "skeletal-mesh-moved", LintLevel::Warning,
     "A dependency moves a skeletal mesh out of its group, which costs it parallel animation."},
    {FindingCode::IndexOutOfRange, "index-out-of-range", LintLevel::Warning,
     "An instance index is out of range at its turn in a batch."},
    {FindingCode::RemovalHitsNothing, "removal-hits-nothing", LintLevel::Warning,
     "A destroy_instances event never selects an instance."},
    {FindingCode::WriterStopped, "writer-stopped", LintLevel::Warning,
     "A value is read while its writers are paused, disabled or destroyed."},
    {FindingCode::EventUnused, "event-unused", LintLevel::Warning,
     "An event does nothing at times or in some variants, or a class's event is not used."},
    {FindingCode::AmbiguousName, "ambiguous-name", LintLevel::Warning,
     "A depends_on could mean an actor or a sibling component."},
    {FindingCode::IntervalStallsInPause, "interval-stalls-in-pause", LintLevel::Warning,
     "A function ticks when paused, but its interval stalls until the pause ends."},
    {FindingCode::DeltaClamped, "delta-clamped", LintLevel::Warning,
     "A frame is longer or shorter than the engine allows."},
    {FindingCode::DilationClamped, "dilation-clamped", LintLevel::Warning,
     "The global time dilation is outside what the engine allows."},
    {FindingCode::SettingWithoutEffect, "setting-without-effect", LintLevel::Warning,
     "A setting changes nothing where it stands."},
    {FindingCode::UnknownEngine, "unknown-engine", LintLevel::Warning,
     "The engine version is newer than any that ticksim knows."},
    {FindingCode::AllowUnused, "allow-unused", LintLevel::Warning,
     "An entry of 'allow' accepts no finding."},
    {FindingCode::NothingExpected, "nothing-expected", LintLevel::Warning,
     "A scenario has neither a golden file nor an expectation."},
    {FindingCode::NeverMatched, "never-matched", LintLevel::Error,
     "A reference that depends on what is spawned matches nothing in the run."},
    {FindingCode::RemovalByLuck, "removal-by-luck", LintLevel::Error,
     "An instanced mesh ends right, but other hits of the same kind would break it."},
    {FindingCode::NotInEngine, "not-in-engine", LintLevel::Warning,
     "An instanced mesh uses a call that the scenario's engine version does not have."},
    {FindingCode::LosesTime, "loses-time", LintLevel::Warning,
     "A timer or a delay starts itself again, so its rate depends on the frame rate."},
    {FindingCode::DelayRestarted, "delay-restarted", LintLevel::Warning,
     "A delay is started several times in one frame, and resumes only once."},
    {FindingCode::UnresolvedCode, "unresolved-code", LintLevel::Warning,
     "A class in play does something to ticks that scan could not resolve."},
});

constexpr const FindingKind& kind_of(FindingCode code) {
    return kFindingKinds.at(static_cast<std::size_t>(code));
}

constexpr Words<kFindingKinds.size()> words_of(FindingCode /*tag*/) {
    Words<kFindingKinds.size()> words{};
    for (const FindingKind& kind : kFindingKinds) {
        words.at(static_cast<std::size_t>(kind.code)) = kind.word;
    }
    return words;
}

static_assert(
    [] {
        bool is_in_order = true;
        for (const FindingCode code : all_of_enum<FindingCode>()) {
            is_in_order = is_in_order && kind_of(code).code == code;
        }
        return is_in_order;
    }(),
    "kFindingKinds needs one row for each FindingCode, in the enum's order");

// What ticksim.yaml and --strict make of each code.
struct LintSettings {
    std::map<FindingCode, LintLevel> levels;  // Only the codes that ticksim.yaml names.
    bool strict = false;                      // Makes every warning an error.

    LintLevel level_of(FindingCode code) const {
        const auto named = levels.find(code);
        const LintLevel level = named == levels.end() ? kind_of(code).level : named->second;
        return strict && level == LintLevel::Warning ? LintLevel::Error : level;
    }
};

}  // namespace ticksim
