#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/base/source.hpp"
#include "sim/model/ids.hpp"
#include "sim/model/instances.hpp"
#include "sim/model/time.hpp"
#include "sim/model/vocabulary.hpp"

// What a scenario declares to exist: actors, the things that tick, and meshes.
namespace ticksim {

using Names = IdVector<TickId, std::string>;

// What a TickId stands for. The first three are tick functions, which the scheduler orders.
enum class TickKind : std::uint8_t {
    Actor,
    Component,
    Extra,
    Timer,
    Delay,
    Tickable,
    CameraManager,
    BeginPlay,
    EndPlay,
};

constexpr bool is_tick_function(TickKind kind) { return kind <= TickKind::Extra; }

// BeginPlay and EndPlay. Events can happen in them, but they are not ticks.
constexpr bool is_play_event(TickKind kind) { return kind >= TickKind::BeginPlay; }

constexpr std::string_view describe(TickKind kind) {
    constexpr Words<9> kNouns{"an actor",         "a component", "an extra tick",
                              "a timer",          "a delay",     "a tickable",
                              "a camera manager", "a BeginPlay", "an EndPlay"};
    return kNouns.at(static_cast<std::size_t>(kind));
}

struct TickSettings {
    Seconds interval;
    TickGroup group = TickGroup::PrePhysics;
    TickGroup end_group = TickGroup::PrePhysics;
    bool can_ever_tick = false;
    bool start_enabled = true;
    bool when_paused = false;
    bool high_priority = false;
    bool on_dedicated_server = true;
    bool in_viewports = false;
};

struct TimerSettings {
    Seconds rate;
    Seconds first_delay;
    bool loop = false;
    bool start = true;
};

// The declaration that made an edge. All but the first two are the engine's hidden edges (T10).
enum class EdgeCause : std::uint8_t {
    Declared,
    Event,
    Attachment,
    Movement,
    CharacterMovement,
    Controller,
    EngineTick,
};

struct Edge {
    TickId prerequisite{};
    SourceOffset place{};
    EdgeCause cause = EdgeCause::Declared;
};

struct TickDeclaration {
    TickKind kind = TickKind::Actor;
    bool is_movement = false;
    bool raises_priority_at_begin_play = false;
    SourceOffset place{};
    SourceOffset interval_place{};
    std::optional<ActorId> actor;  // None for a tickable or a camera manager.
    std::optional<MeshId> mesh;
    TickSettings settings;
    TimerSettings timer;
    Slice<Edge> prerequisites;
};

struct ActorDeclaration {
    // In the order of T2: its own tick, its extra ticks, its components' ticks, its timers.
    IdRange<TickId> ticks;
    TickId own_ticks_end{};
    std::optional<std::uint32_t> number;  // Its place in a `count`.
    Dilation time_dilation;
    Seconds life_span;
    bool placed = true;
};

}  // namespace ticksim
