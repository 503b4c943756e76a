#pragma once

#include <array>

#include "sim/load/keys/key_table.hpp"
#include "sim/model/declarations.hpp"
#include "sim/model/groups.hpp"

// The keys of actors, components and the other things that tick.
namespace ticksim::key_table {

inline constexpr KeySpec kName =
    required({"name", ValueShape::Text, "Any text without . : * or #, but not 'self'."});
inline constexpr KeySpec kExtraTicks =
    list(of(Section::ExtraTick,
            {"extra_ticks", ValueShape::Mapping, "Further tick functions, each with a name."}));
inline constexpr KeySpec kTick =
    of(Section::Tick, {"tick", ValueShape::Boolean,
                       "true, false or tick settings. Nothing ticks unless it asks to.",
                       "PrimaryActorTick,PrimaryComponentTick,Actor Tick,Component Tick"});
inline constexpr KeySpec kWhenPaused{"when_paused", ValueShape::Boolean,
                                     "Whether it also ticks in paused frames.",
                                     "bTickEvenWhenPaused,IsTickableWhenPaused"};
inline constexpr KeySpec kReads = list(
    {"reads", ValueShape::Text, "For lint: free names of what it reads, such as Player.location."});
inline constexpr KeySpec kWrites = list(
    {"writes", ValueShape::Text, "For lint: free names of what it writes, such as self.location."});

inline constexpr KeySpec kClass{"class", ValueShape::Class,
                                "A class, whose settings it starts from."};
inline constexpr KeySpec kTimers =
    list(of(Section::Timer, {"timers", ValueShape::Mapping, "Its timers."}));

inline constexpr auto kDelayKeys = std::to_array<KeySpec>({
    kName,
    required({"duration", ValueShape::Time, "How long it waits; 0 is Delay Until Next Tick."}),
    {"retriggerable", ValueShape::Boolean,
     "Whether starting it while it waits makes it begin again."},
    kReads,
    kWrites,
});
inline constexpr Section kDelaySection{"delay", kDelayKeys};
inline constexpr KeySpec kDelays =
    list(of(kDelaySection, {"delays", ValueShape::Mapping, "The Delay nodes of its Blueprint."}));

inline constexpr auto kBeginPlayKeys = std::to_array<KeySpec>({kReads, kWrites});
inline constexpr Section kBeginPlaySection{"begin_play", kBeginPlayKeys};

inline constexpr auto kActorKeys = std::to_array<KeySpec>({
    kName,
    kClass,
    {"count", ValueShape::Whole, "Makes so many actors, Name_0 and up."},
    kTick,
    kExtraTicks,
    list(of(Section::Component, {"components", ValueShape::Mapping, "The actor's components."})),
    kTimers,
    kDelays,
    of(kBeginPlaySection,
       {"begin_play", ValueShape::Mapping, "For lint: what its BeginPlay reads and writes."}),
    {"time_dilation", ValueShape::Number, "Scales the dt of the actor's ticks and its components'.",
     "CustomTimeDilation"},
    {"life_span", ValueShape::Time, "Destroys the actor after so long; 0 is never.",
     "InitialLifeSpan"},
    {"controller", ValueShape::Text, "The actor that possesses this one, and so ticks before it."},
    {"placed", ValueShape::Boolean, "If false, it exists only once an event spawns it."},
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
    of(Section::Instances,
       {"instances", ValueShape::Mapping, "Makes the component an instanced mesh."}),
    choice(
        kWords<ComponentKind>,
        {"kind", ValueShape::Word, "An engine class, which brings its own ticks and dependencies."},
        kKindAliases),
    {"attach_to", ValueShape::Text, "The component that this one is attached to, and so waits for.",
     "AttachParent"},
    {"auto_activate", ValueShape::Boolean,
     "Whether it starts active. If true, its tick starts enabled too.", "bAutoActivate"},
    {"moves", ValueShape::Text,
     "Of a movement component: the sibling that it moves, which waits for it.", "UpdatedComponent"},
    {"tick_before_owner", ValueShape::Boolean,
     "Of a movement component: whether its actor waits for it.", "bTickBeforeOwner"},
    {"simulate_physics", ValueShape::Boolean,
     "Of a skeletal mesh: adds the tick :EndPhysics. Needs physics.", "bSimulatePhysics"},
    {"cloth", ValueShape::Boolean, "Of a skeletal mesh: adds the tick :Cloth."},
    {"post_physics_tick", ValueShape::Boolean,
     "Of a primitive: adds the tick :PostPhysics, as in early UE4."},
});

// Only the engine puts a tick in NewlySpawned.
inline constexpr auto kGroupWords =
    std::span(kWords<TickGroup>).first(static_cast<std::size_t>(TickGroup::NewlySpawned));

// An extra tick has all of these, and any other tick all but the first.
inline constexpr auto kExtraTickKeys = std::to_array<KeySpec>({
    kName,
    {"can_ever_tick", ValueShape::Boolean, "If false, it never ticks and cannot be enabled.",
     "bCanEverTick"},
    {"start_enabled", ValueShape::Boolean, "If false, it waits for enable_tick.",
     "bStartWithTickEnabled"},
    choice(kGroupWords,
           {"group", ValueShape::Word, "The earliest tick group it runs in.", "TickGroup"}),
    choice(kGroupWords, {"end_group", ValueShape::Word,
                         "The tick group by which it must have ended.", "EndTickGroup"}),
    {"interval", ValueShape::Time, "The time between ticks; 0 or less is every frame.",
     "TickInterval,Tick Interval (secs)"},
    kWhenPaused,
    {"high_priority", ValueShape::Boolean, "Whether it goes ahead of others in its group.",
     "bHighPriority"},
    {"on_dedicated_server", ValueShape::Boolean, "If false, it never ticks on a dedicated server.",
     "bAllowTickOnDedicatedServer"},
    {"in_viewports", ValueShape::Boolean, "Whether it ticks under viewports_only.",
     "ShouldTickIfViewportsOnly"},
    list(
        {"depends_on", ValueShape::Text, "The tick functions that it waits for.", "Prerequisites"}),
    {"stagger_frames", ValueShape::FrameOrTime,
     "Spreads the first ticks of a counted actor over so many frames."},
    kReads,
    kWrites,
});

inline constexpr auto kTimerKeys = std::to_array<KeySpec>({
    kName,
    {"rate", ValueShape::Time, "The time between calls.", "InRate"},
    {"next_tick", ValueShape::Boolean,
     "In place of rate: each start_timer is a SetTimerForNextTick."},
    {"loop", ValueShape::Boolean, "Whether it fires more than once.", "bLoop,InbLoop,Looping"},
    {"first_delay", ValueShape::Time,
     "The time to the first call; the rate unless given, or if negative.", "InFirstDelay"},
    {"max_once_per_frame", ValueShape::Boolean,
     "A looping timer then never fires twice in a frame to catch up.", "bMaxOncePerFrame"},
    {"start", ValueShape::Boolean, "If false, it waits for start_timer."},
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
           {"step", ValueShape::Word, "Of a tickable: the part of the frame in which it runs."}),
    kWhenPaused,
    kReads,
    kWrites,
});

}  // namespace ticksim::key_table
