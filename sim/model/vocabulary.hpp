#pragma once

#include <cstdint>

#include "sim/base/enum_words.hpp"

// The closed sets of words that scenarios and traces share. Each has one spelling, given here.
namespace ticksim {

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

// The parts of a frame in the order they run (T5), then the one part of a paused frame.
enum class Step : std::uint8_t {
    PrePhysics,
    StartPhysics,
    DuringPhysics,
    EndPhysics,
    PostPhysics,
    Timers,
    Tickables,
    Cameras,
    PostUpdateWork,
    LastDemotable,
    NewlySpawned,
    Paused,
};

enum class Action : std::uint8_t {
    Pause,
    Resume,
    SetTimeDilation,
    EnableTick,
    DisableTick,
    SetInterval,
    SetGroup,
    SetTickWhenPaused,
    SetHighPriority,
    AddDependency,
    RemoveDependency,
    Spawn,
    Destroy,
    StartTimer,
    ClearTimer,
    DestroyInstances,
    AddInstances,
};

// Why an event did nothing.
enum class Ignored : std::uint8_t { NoChange, NotAlive, CannotTick, NoneLeft };

constexpr Words<8> words_of(TickGroup /*tag*/) {
    return {"PrePhysics",  "StartPhysics",   "DuringPhysics", "EndPhysics",
            "PostPhysics", "PostUpdateWork", "LastDemotable", "NewlySpawned"};
}

constexpr Words<12> words_of(Step /*tag*/) {
    return {"PrePhysics",     "StartPhysics",  "DuringPhysics", "EndPhysics",
            "PostPhysics",    "Timers",        "Tickables",     "Cameras",
            "PostUpdateWork", "LastDemotable", "NewlySpawned",  "Paused"};
}

constexpr Words<17> words_of(Action /*tag*/) {
    return {"pause",
            "resume",
            "set_time_dilation",
            "enable_tick",
            "disable_tick",
            "set_interval",
            "set_group",
            "set_tick_when_paused",
            "set_high_priority",
            "add_dependency",
            "remove_dependency",
            "spawn",
            "destroy",
            "start_timer",
            "clear_timer",
            "destroy_instances",
            "add_instances"};
}

constexpr Words<4> words_of(Ignored /*tag*/) {
    return {"no change", "not alive", "cannot tick", "none left"};
}

}  // namespace ticksim
