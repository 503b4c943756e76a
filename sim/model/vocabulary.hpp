#pragma once

#include <cstdint>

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

}  // namespace ticksim
