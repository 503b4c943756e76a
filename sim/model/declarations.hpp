#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "sim/base/source.hpp"
#include "sim/model/groups.hpp"
#include "sim/model/ids.hpp"
#include "sim/model/instances.hpp"
#include "sim/model/time.hpp"

// What a scenario declares to exist: actors, the things that tick, and meshes.
namespace ticksim {

using Names = IdVector<ObjectId, std::string>;

// What a ObjectId stands for. The first three are tick functions, which the scheduler orders.
enum class ObjectKind : std::uint8_t {
    Actor,
    Component,
    Extra,
    Timer,
    Delay,
    Finished,  // A Timeline's event. It has the id after its Timeline's.
    Tickable,
    CameraManager,
};

constexpr bool is_tick_function(ObjectKind kind) { return kind <= ObjectKind::Extra; }

constexpr std::string_view describe(ObjectKind kind) {
    constexpr Words<8> kNouns{"an actor",   "a component",     "an extra tick",
                              "a timer",    "a delay",         "a Timeline's Finished event",
                              "a tickable", "a camera manager"};
    return kNouns.at(static_cast<std::size_t>(kind));
}

// The engine's classes of component that bring ticks or prerequisites of their own (T10).
enum class ComponentKind : std::uint8_t { Movement, CharacterMovement, SkeletalMesh, Primitive };

constexpr Words<4> words_of(ComponentKind /*tag*/) {
    return {"movement", "character_movement", "skeletal_mesh", "primitive"};
}

constexpr bool is_movement(std::optional<ComponentKind> kind) {
    return kind == ComponentKind::Movement || kind == ComponentKind::CharacterMovement;
}

// A tick function's settings as declared: the engine's PrimaryActorTick or PrimaryComponentTick.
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
    bool start = true;  // It starts when its actor begins play.
    bool next_tick = false;
    bool max_once_per_frame = false;
};

struct TimelineSettings {
    Seconds length;
    bool loop = false;
    bool autoplay = false;
    bool ignore_time_dilation = false;
};

// One Delay node of a Blueprint. A Timeline's Finished event has an owner too.
struct DelaySettings {
    Seconds duration;
    ObjectId owner{};  // The main tick of the actor or component that has it.
    bool retriggerable = false;
};

// What made a prerequisite. All but the first two are edges that the engine adds by itself (T10).
enum class EdgeCause : std::uint8_t {
    Declared,
    Event,
    Attachment,
    Movement,  // An actor waits for its movement component.
    Moved,     // A component waits for the movement component that moves it.
    CharacterMovement,
    Controller,
    Base,  // A character movement waits for what its actor stands on.
    EngineTick,
};

// One entry of a tick function's list of prerequisites.
struct Edge {
    ObjectId prerequisite{};
    SourceOffset place{};
    EdgeCause cause = EdgeCause::Declared;
    bool is_also_hidden = false;  // It is declared, but the engine would add it anyway.
};

// Anything that has a name in a scenario. Its kind says which of the members apply.
struct ObjectDeclaration {
    ObjectKind kind = ObjectKind::Actor;
    Step step = Step::Tickables;  // Of a tickable or a camera manager.
    std::optional<ComponentKind> component_kind;
    bool starts_active = false;
    bool is_timeline = false;  // With or without `timeline`.

    // Of a skeletal mesh. Its ticks :EndPhysics and :Cloth have the ids after its own.
    bool simulates_physics = false;
    bool has_cloth = false;
    std::uint8_t distance_from_mesh = 0;  // Of those two ticks.

    std::uint32_t stagger_frames = 0;   // 0 if it is not staggered.
    std::optional<bool> auto_activate;  // As it is written.
    SourceOffset place{};
    SourceOffset interval_place{};
    SourceOffset auto_activate_place{};
    std::optional<ActorId> actor;  // None for a tickable or a camera manager.
    std::optional<MeshId> mesh;
    std::optional<ObjectId> attach_parent;
    std::optional<ObjectNameId> object_name;  // Of its component, if the engine's name is another.
    TickSettings settings;
    TimerSettings timer;
    DelaySettings delay;
    std::optional<TimelineSettings> timeline;
    Slice<Edge>
        prerequisites;  // Read it through declared_prerequisites(), which knows of spawning.

    // Whether it can ever appear in a trace.
    bool could_tick() const { return !is_tick_function(kind) || settings.can_ever_tick; }
};

constexpr ObjectId finished_of(ObjectId timeline) {
    return id_at<ObjectId>(index_of(timeline) + 1);
}

// The end group that a skeletal mesh gives itself, at first and in each of its ticks (T10).
constexpr TickGroup end_group_of_mesh(const ObjectDeclaration& mesh) {
    return mesh.simulates_physics ? TickGroup::PrePhysics : TickGroup::PostPhysics;
}

struct ActorDeclaration {
    // In the order of T2: its own tick, its extra ticks, its components' ticks, then its timers
    // and delays.
    IdRange<ObjectId> ticks;
    ObjectId own_ticks_end{};  // Where its components' ticks begin.
    std::optional<std::uint32_t>
        number;  // Its place in a `count`, or among the spawned of its class.
    std::optional<ObjectId> controller;
    std::optional<ObjectId> pawn_movement;  // The movement component that waits for its controller.
    std::optional<ObjectId> base;           // The component that it stands on.
    Dilation time_dilation;
    Seconds life_span;
    bool placed = true;
    bool has_play_events = true;                  // The engine's World has no BeginPlay or EndPlay.
    bool is_ai_controller = false;                // It is destroyed with its pawn.
    std::optional<SpawnedClassId> spawned_class;  // Of a class's template, and of its copies.
};

// A possessed pawn waits for its controller itself, unless it waits for its pawn movement, which
// does (T10).
inline bool waits_for_controller_itself(const ActorDeclaration& pawn,
                                        std::span<const Edge> prerequisites) {
    return std::ranges::none_of(
        prerequisites, [&](const Edge& edge) { return edge.prerequisite == pawn.pawn_movement; });
}

enum class ActorLife : std::uint8_t { Unspawned, Alive, Destroyed };

// In the states before Disabled a tick function is not registered, and each says why (T2).
enum class TickState : std::uint8_t {
    CannotEverTick,
    NotOnDedicatedServer,
    MeshCannotTick,  // Of the :Cloth or the :EndPhysics of a skeletal mesh (T10).
    NotSpawned,
    Destroyed,
    MeshDisabled,  // Of a :Cloth, until its mesh ticks again.
    Disabled,
    Ready,    // It ticks if it is planned in this frame.
    Cooling,  // It waits for its interval to pass.
};

// What the engine's FTickFunction holds while the game runs.
struct TickFunction {
    Seconds interval;
    TickGroup group{};
    TickGroup end_group{};
    TickState state = TickState::NotSpawned;
    bool when_paused = false;
    bool high_priority = false;
    bool has_cooled = false;  // It has been on an interval, and so works out its dt from the clock.
    bool has_engine_code = false;  // Its class does more in a tick, as a skeletal mesh's does.

    bool can_register() const { return state >= TickState::NotSpawned; }
    bool is_registered() const { return state >= TickState::Disabled; }
    bool is_enabled() const { return state >= TickState::Ready; }
};

}  // namespace ticksim
