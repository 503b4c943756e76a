#pragma once

#include <array>

#include "sim/load/keys/key_table.hpp"
#include "sim/model/declarations.hpp"
#include "sim/model/groups.hpp"

// The keys of actors, components and the other things that tick.
namespace ticksim::key_table {

inline constexpr KeySpec kName =
    required({"name", Shape::Text, "Any text without . : * or #, but not 'self'."});
inline constexpr KeySpec kExtraTicks =
    list(of(Section::ExtraTick,
            {"extra_ticks", Shape::Mapping, "Further tick functions, each with a name."}));
inline constexpr KeySpec kTick =
    of(Section::Tick,
       {"tick", Shape::Boolean, "true, false or tick settings. Nothing ticks unless it asks to.",
        "PrimaryActorTick,PrimaryComponentTick,Actor Tick,Component Tick"});
inline constexpr KeySpec kWhenPaused{"when_paused", Shape::Boolean,
                                     "Whether it also ticks in paused frames.",
                                     "bTickEvenWhenPaused,IsTickableWhenPaused"};
inline constexpr KeySpec kReads =
    list({"reads", Shape::Text, "For lint: free names of what it reads, such as Player.location."});
inline constexpr KeySpec kWrites =
    list({"writes", Shape::Text, "For lint: free names of what it writes, such as self.location."});

inline constexpr KeySpec kClass{"class", Shape::Class, "A class, whose settings it starts from."};
inline constexpr KeySpec kTimers =
    list(of(Section::Timer, {"timers", Shape::Mapping, "Its timers."}));

inline constexpr auto kDelayKeys = std::to_array<KeySpec>({
    kName,
    required({"duration", Shape::Time, "How long it waits; 0 is Delay Until Next Tick."}),
    {"retriggerable", Shape::Boolean, "Whether starting it while it waits makes it begin again."},
    kReads,
    kWrites,
});
inline constexpr Section kDelaySection{"delay", kDelayKeys};
inline constexpr KeySpec kDelays =
    list(of(kDelaySection, {"delays", Shape::Mapping, "The Delay nodes of its Blueprint."}));

inline constexpr auto kBeginPlayKeys = std::to_array<KeySpec>({kReads, kWrites});
inline constexpr Section kBeginPlaySection{"begin_play", kBeginPlayKeys};

inline constexpr auto kActorKeys = std::to_array<KeySpec>({
    kName,
    kClass,
    {"count", Shape::Whole, "Makes so many actors, Name_0 and up."},
    kTick,
    kExtraTicks,
    list(of(Section::Component, {"components", Shape::Mapping, "The actor's components."})),
    kTimers,
    kDelays,
    of(kBeginPlaySection,
       {"begin_play", Shape::Mapping, "For lint: what its BeginPlay reads and writes."}),
    {"time_dilation", Shape::Number, "Scales the dt of the actor's ticks and its components'.",
     "CustomTimeDilation"},
    {"life_span", Shape::Time, "Destroys the actor after so long; 0 is never.", "InitialLifeSpan"},
    {"controller", Shape::Text, "The actor that possesses this one, and so ticks before it."},
    {"placed", Shape::Boolean, "If false, it exists only once an event spawns it."},
});

inline constexpr auto kKindAliases = std::to_array<WordAlias>({
    {"MovementComponent", "movement"},
    {"UMovementComponent", "movement"},
    {"CharacterMovementComponent", "character_movement"},
    {"UCharacterMovementComponent", "character_movement"},
    {"SkeletalMeshComponent", "skeletal_mesh"},
    {"USkeletalMeshComponent", "skeletal_mesh"},
    {"PrimitiveComponent", "primitive"},
    {"UPrimitiveComponent", "primitive"},
});

inline constexpr auto kComponentKeys = std::to_array<KeySpec>({
    kName,
    kClass,
    kTick,
    kExtraTicks,
    kTimers,
    kDelays,
    of(Section::Instances, {"instances", Shape::Mapping, "Makes the component an instanced mesh."}),
    choice(kWords<ComponentKind>,
           {"kind", Shape::Word, "An engine class, which brings its own ticks and dependencies."},
           kKindAliases),
    {"attach_to", Shape::Text, "The component that this one is attached to, and so waits for.",
     "AttachParent"},
    {"auto_activate", Shape::Boolean,
     "Whether it starts active. If true, its tick starts enabled too.", "bAutoActivate"},
    {"moves", Shape::Text,
     "Of a movement component: the sibling that it moves, which waits for it.", "UpdatedComponent"},
    {"tick_before_owner", Shape::Boolean,
     "Of a movement component: whether its actor waits for it.", "bTickBeforeOwner"},
    {"simulate_physics", Shape::Boolean,
     "Of a skeletal mesh: adds the tick :EndPhysics. Needs physics.", "bSimulatePhysics"},
    {"cloth", Shape::Boolean, "Of a skeletal mesh: adds the tick :Cloth."},
    {"post_physics_tick", Shape::Boolean,
     "Of a primitive: adds the tick :PostPhysics, as in early UE4."},
});

// Only the engine puts a tick in NewlySpawned.
inline constexpr auto kGroupWords =
    std::span(kWords<TickGroup>).first(static_cast<std::size_t>(TickGroup::NewlySpawned));

// An extra tick has all of these, and any other tick all but the first.
inline constexpr auto kExtraTickKeys = std::to_array<KeySpec>({
    kName,
    {"can_ever_tick", Shape::Boolean, "If false, it never ticks and cannot be enabled.",
     "bCanEverTick"},
    {"start_enabled", Shape::Boolean, "If false, it waits for enable_tick.",
     "bStartWithTickEnabled"},
    choice(kGroupWords, {"group", Shape::Word, "The earliest tick group it runs in.", "TickGroup"}),
    choice(kGroupWords, {"end_group", Shape::Word, "The tick group by which it must have ended.",
                         "EndTickGroup"}),
    {"interval", Shape::Time, "The time between ticks; 0 or less is every frame.",
     "TickInterval,Tick Interval (secs)"},
    kWhenPaused,
    {"high_priority", Shape::Boolean, "Whether it goes ahead of others in its group.",
     "bHighPriority"},
    {"on_dedicated_server", Shape::Boolean, "If false, it never ticks on a dedicated server.",
     "bAllowTickOnDedicatedServer"},
    {"in_viewports", Shape::Boolean, "Whether it ticks under viewports_only.",
     "ShouldTickIfViewportsOnly"},
    list({"depends_on", Shape::Text, "The tick functions that it waits for.", "Prerequisites"}),
    {"stagger_frames", Shape::FrameOrTime,
     "Spreads the first ticks of a counted actor over so many frames."},
    kReads,
    kWrites,
});

inline constexpr auto kTimerKeys = std::to_array<KeySpec>({
    kName,
    {"rate", Shape::Time, "The time between calls.", "InRate"},
    {"next_tick", Shape::Boolean, "In place of rate: each start_timer is a SetTimerForNextTick."},
    {"loop", Shape::Boolean, "Whether it fires more than once.", "bLoop,InbLoop,Looping"},
    {"first_delay", Shape::Time,
     "The time to the first call; the rate unless given, or if negative.", "InFirstDelay"},
    {"max_once_per_frame", Shape::Boolean,
     "A looping timer then never fires twice in a frame to catch up.", "bMaxOncePerFrame"},
    {"start", Shape::Boolean, "If false, it waits for start_timer."},
    kReads,
    kWrites,
});

// Cameras is a step too, but only a camera manager runs in it.
inline constexpr auto kTickableSteps = [] {
    Words<kObjectSteps.size() - 1> words{};
    std::size_t count = 0;
    for (const ObjectStep& row : kObjectSteps) {
        if (row.step != Step::Cameras) {
            words.at(count++) = word_for(row.step);
        }
    }
    return words;
}();

inline constexpr auto kObjectKeys = std::to_array<KeySpec>({
    kName,
    choice(kTickableSteps,
           {"step", Shape::Word, "Of a tickable: the part of the frame in which it runs."}),
    kWhenPaused,
    kReads,
    kWrites,
});

}  // namespace ticksim::key_table
