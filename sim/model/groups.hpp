#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "sim/base/enum_words.hpp"

// The tick groups and the other steps of a frame, as scenarios and traces spell them.
namespace ticksim {

// The engine's ETickingGroup.
enum class TickGroup : std::uint8_t {
    PrePhysics,
    StartPhysics,
    DuringPhysics,
    EndPhysics,
    PostPhysics,
    PostUpdateWork,
    LastDemotable,
    NewlySpawned,
};

constexpr Words<8> words_of(TickGroup /*tag*/) {
    return {"PrePhysics",  "StartPhysics",   "DuringPhysics", "EndPhysics",
            "PostPhysics", "PostUpdateWork", "LastDemotable", "NewlySpawned"};
}

// The parts of a frame in the order they run (T5): the tick groups, and what the world does around
// them. Everything in a paused frame is traced as Paused.
enum class Step : std::uint8_t {
    NetReceive,
    PreActorTick,
    PrePhysics,
    StartPhysics,
    DuringPhysics,
    EndPhysics,
    PostPhysics,
    Latent,
    Timers,
    Tickables,
    Cameras,
    PostUpdateWork,
    LastDemotable,
    NewlySpawned,
    PostActorTick,
    NetSend,
    Engine,
    Paused,
};

constexpr Words<18> words_of(Step /*tag*/) {
    return {"NetReceive", "PreActorTick",   "PrePhysics",    "StartPhysics", "DuringPhysics",
            "EndPhysics", "PostPhysics",    "Latent",        "Timers",       "Tickables",
            "Cameras",    "PostUpdateWork", "LastDemotable", "NewlySpawned", "PostActorTick",
            "NetSend",    "Engine",         "Paused"};
}

// The rules of tick groups and steps (T4, T5). The scheduler follows them, and the proof that an
// order is guaranteed (T11) reasons with the same functions.

// The engine gives up on runaway spawning after so many rounds of NewlySpawned (T6).
inline constexpr std::uint8_t kNewlySpawnedRounds = 101;

constexpr TickGroup next_group(TickGroup group) {
    return static_cast<TickGroup>(static_cast<int>(group) + 1);
}

constexpr Step step_of(TickGroup group) {
    constexpr std::array kSteps{Step::PrePhysics,    Step::StartPhysics, Step::DuringPhysics,
                                Step::EndPhysics,    Step::PostPhysics,  Step::PostUpdateWork,
                                Step::LastDemotable, Step::NewlySpawned};
    return kSteps.at(static_cast<std::size_t>(group));
}

// The engine keeps these two groups for physics: only a function that asks for one gets it.
constexpr bool is_reserved(TickGroup group) {
    return group == TickGroup::StartPhysics || group == TickGroup::EndPhysics;
}

// Whether the engine waits for a group's ticks to end before it starts the next group.
constexpr bool blocks(TickGroup group) { return group != TickGroup::DuringPhysics; }

// The group after which a tick with this end group is sure to be over.
constexpr TickGroup over_after(TickGroup end) { return blocks(end) ? end : next_group(end); }

// Where a function of group `own` starts, if it cannot start before `earliest`.
constexpr TickGroup start_group(TickGroup own, TickGroup earliest) {
    if (earliest <= own) {
        return own;
    }
    return is_reserved(earliest) ? next_group(earliest) : earliest;
}

// Where a function that starts in `start` must end, if it may take until `latest`.
constexpr TickGroup end_group(TickGroup start, TickGroup latest) {
    const TickGroup end =
        is_reserved(latest) ? static_cast<TickGroup>(static_cast<int>(latest) - 1) : latest;
    return std::max(end, start);
}

// A step's place in the frame, where each round of NewlySpawned has a place of its own. The tick
// functions of a paused frame run where PrePhysics would.
using StepRank = std::uint8_t;
inline constexpr std::size_t kStepRanks = kWords<Step>.size() + kNewlySpawnedRounds;

constexpr StepRank step_rank(Step step, std::uint8_t round = 0) {
    const int rounds_before = step > Step::NewlySpawned ? kNewlySpawnedRounds - 1 : round;
    return static_cast<StepRank>(step == Step::Paused ? static_cast<int>(Step::PrePhysics)
                                                      : static_cast<int>(step) + rounds_before);
}

constexpr Step step_at_rank(StepRank rank) {
    constexpr int kNewlySpawned = step_rank(Step::NewlySpawned);
    return static_cast<Step>(
        rank <= kNewlySpawned ? rank : std::max(kNewlySpawned, rank - (kNewlySpawnedRounds - 1)));
}

enum class RunsInPause : std::uint8_t { Never, IfWhenPaused, Always };

// A step in which tickables or camera managers run.
struct ObjectStep {
    Step step{};
    RunsInPause in_pause{};
    bool has_raw_delta = false;  // Its dt is neither dilated nor clamped.
};

inline constexpr auto kObjectSteps = std::to_array<ObjectStep>({
    {Step::NetReceive, RunsInPause::Always, true},
    {Step::PreActorTick, RunsInPause::Never},
    {Step::Tickables, RunsInPause::IfWhenPaused},
    {Step::Cameras, RunsInPause::IfWhenPaused},
    {Step::PostActorTick, RunsInPause::Never},
    {Step::NetSend, RunsInPause::Always, true},
    {Step::Engine, RunsInPause::Always, true},
});

constexpr std::optional<ObjectStep> find_object_step(Step step) {
    for (const ObjectStep& row : kObjectSteps) {
        if (row.step == step) {
            return row;
        }
    }
    return std::nullopt;
}

}  // namespace ticksim
