#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/model/ids.hpp"
#include "sim/base/source.hpp"
#include "sim/model/time.hpp"
#include "sim/model/vocabulary.hpp"

// What a scenario declares to exist: actors, the things that tick, and meshes.
namespace ticksim {

using Names = IdVector<TickId, std::string>;

enum class TickKind : std::uint8_t { Actor, Component, Extra, Timer, Tickable, CameraManager };

constexpr bool is_tick_function(TickKind kind) { return kind <= TickKind::Extra; }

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

struct Point {
    double x = 0;
    double y = 0;
    double z = 0;

    auto operator<=>(const Point&) const = default;
};

// Instances along the x axis, each where its id puts it.
struct Row {
    std::uint64_t count = 0;
};

struct Grid {
    std::uint64_t nx = 1;
    std::uint64_t ny = 1;
    std::uint64_t nz = 1;
    double spacing = 100;
};

// Shared, because every copy of a counted actor has the same list.
using Points = std::shared_ptr<const std::vector<Point>>;

using Placement = std::variant<Row, Grid, Points>;

inline std::uint64_t instance_count(const Placement& placement) {
    if (const auto* grid = std::get_if<Grid>(&placement)) {
        return grid->nx * grid->ny * grid->nz;
    }
    const auto* row = std::get_if<Row>(&placement);
    return row != nullptr ? row->count : std::get<Points>(placement)->size();
}

struct MeshDeclaration {
    TickId component{};
    SourceOffset place{};
    Placement placement;
    Removal removal = Removal::ById;
    bool swaps_on_remove = false;  // `hierarchical` or `remove_at_swap`: I1 treats them alike.
    bool dedupe = false;
    bool custom_data = false;
    bool sync_transform = true;
};

}  // namespace ticksim
