#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/base/enum_words.hpp"

// The one table of what an event can do. The loader, the schema and the traces follow it, and the
// compiler flags an action that has no row here or no case in sim/engine/world/effects.cpp.
namespace ticksim {

enum class Action : std::uint8_t {
    Pause,
    Resume,
    SetTimeDilation,
    EnableTick,
    DisableTick,
    SetInterval,
    SetGroup,
    SetEndGroup,
    SetTickWhenPaused,
    SetHighPriority,
    AddDependency,
    RemoveDependency,
    Spawn,
    Destroy,
    StartTimer,
    ClearTimer,
    PauseTimer,
    ResumeTimer,
    StartDelay,
    Activate,
    Deactivate,
    Attach,
    Detach,
    Possess,
    Unpossess,
    SetBase,
    PlayTimeline,
    StopTimeline,
    DestroyInstances,
    RestoreInstances,
    ClearInstances,
    AddInstances,  // Keep it last: it sizes the table.
};

// What an event's `target` must name.
enum class TargetKind : std::uint8_t {
    None,
    ActorOrWorld,  // Without a target, the action is done to the world.
    Actor,
    Component,
    TickFunction,
    Timer,
    Delay,
    Timeline,
    Mesh,
};

// What an event's `value` holds.
enum class ValueKind : std::uint8_t { None, Boolean, Seconds, Dilation, Group };

// A key that names what the target is to wait for, or to stop waiting for.
struct PrerequisiteKey {
    std::string_view name;
    TargetKind kind = TargetKind::None;
    bool is_optional = false;
};

struct ActionSpec {
    Action action{};
    std::string_view name;
    TargetKind target = TargetKind::None;

    // The C++ calls and Blueprint nodes that mean exactly this, separated by commas.
    std::string_view engine_names{};
    ValueKind value = ValueKind::None;
    Words<3> other_keys{};  // Those that it does not need are empty.
    PrerequisiteKey prerequisite{};
};

inline constexpr std::array<ActionSpec, static_cast<std::size_t>(Action::AddInstances) + 1>
    kActions{{
        {Action::Pause, "pause", TargetKind::None, "", ValueKind::None, {"for"}},
        {Action::Resume, "resume", TargetKind::None},
        {Action::SetTimeDilation,
         "set_time_dilation",
         TargetKind::ActorOrWorld,
         "SetGlobalTimeDilation,Set Global Time Dilation,Set Custom Time Dilation",
         ValueKind::Dilation,
         {"for"}},
        {Action::EnableTick, "enable_tick", TargetKind::TickFunction},
        {Action::DisableTick,
         "disable_tick",
         TargetKind::TickFunction,
         "",
         ValueKind::None,
         {"for"}},
        {Action::SetInterval,
         "set_interval",
         TargetKind::TickFunction,
         "SetActorTickInterval,Set Actor Tick Interval,SetComponentTickInterval,Set Component Tick "
         "Interval",
         ValueKind::Seconds,
         {"restart"}},
        {Action::SetGroup, "set_group", TargetKind::TickFunction, "SetTickGroup,Set Tick Group",
         ValueKind::Group},
        {Action::SetEndGroup, "set_end_group", TargetKind::TickFunction, "SetEndTickGroup",
         ValueKind::Group},
        {Action::SetTickWhenPaused, "set_tick_when_paused", TargetKind::TickFunction,
         "SetTickableWhenPaused,Set Tickable when Paused", ValueKind::Boolean},
        {Action::SetHighPriority, "set_high_priority", TargetKind::TickFunction,
         "SetPriorityIncludingPrerequisites", ValueKind::Boolean},
        {.action = Action::AddDependency,
         .name = "add_dependency",
         .target = TargetKind::TickFunction,
         .engine_names =
             "AddTickPrerequisiteActor,Add Tick Prerequisite "
             "Actor,AddTickPrerequisiteComponent,Add Tick Prerequisite Component,AddPrerequisite",
         .prerequisite = {"depends_on", TargetKind::TickFunction}},
        {.action = Action::RemoveDependency,
         .name = "remove_dependency",
         .target = TargetKind::TickFunction,
         .engine_names = "RemoveTickPrerequisiteActor,Remove Tick Prerequisite "
                         "Actor,RemoveTickPrerequisiteComponent,Remove Tick Prerequisite "
                         "Component,RemovePrerequisite",
         .prerequisite = {"depends_on", TargetKind::TickFunction}},
        {Action::Spawn,
         "spawn",
         TargetKind::Actor,
         "SpawnActor,Spawn Actor from Class",
         ValueKind::None,
         {"count", "class", "name"}},
        {Action::Destroy, "destroy", TargetKind::Actor,
         "DestroyActor,K2_DestroyActor,Destroy Actor"},
        {Action::StartTimer, "start_timer", TargetKind::Timer,
         "SetTimer,Set Timer by Event,Set Timer by Function Name,SetTimerForNextTick,Set Timer for "
         "Next Tick by Event,Set Timer for Next Tick by Function Name"},
        {Action::ClearTimer, "clear_timer", TargetKind::Timer,
         "ClearTimer,Clear Timer by Handle,Clear and Invalidate Timer by Handle,Clear Timer by "
         "Function Name"},
        {Action::PauseTimer, "pause_timer", TargetKind::Timer,
         "PauseTimer,Pause Timer by Handle,Pause Timer by Function Name"},
        {Action::ResumeTimer, "resume_timer", TargetKind::Timer,
         "UnPauseTimer,Unpause Timer by Handle,Unpause Timer by Function Name"},
        {Action::StartDelay, "start_delay", TargetKind::Delay,
         "Delay,RetriggerableDelay,Retriggerable Delay,DelayUntilNextTick,Delay Until Next Tick"},
        {Action::Activate, "activate", TargetKind::Component, "Activate"},
        {Action::Deactivate, "deactivate", TargetKind::Component, "Deactivate"},
        {.action = Action::Attach,
         .name = "attach",
         .target = TargetKind::Component,
         .engine_names = "AttachToComponent,K2_AttachToComponent,Attach Component To "
                         "Component,Attach Actor To Component",
         .prerequisite = {"parent", TargetKind::Component}},
        {Action::Detach, "detach", TargetKind::Component,
         "DetachFromComponent,K2_DetachFromComponent,Detach From Component"},
        {.action = Action::Possess,
         .name = "possess",
         .target = TargetKind::Actor,
         .engine_names = "Possess",
         .prerequisite = {"controller", TargetKind::Actor}},
        {Action::Unpossess, "unpossess", TargetKind::Actor, "UnPossess,Un Possess"},
        {.action = Action::SetBase,
         .name = "set_base",
         .target = TargetKind::Actor,
         .engine_names = "SetBase",
         .prerequisite = {"base", TargetKind::Component, true}},
        {Action::PlayTimeline,
         "play_timeline",
         TargetKind::Timeline,
         "Play",
         ValueKind::None,
         {"reverse", "restart"}},
        {Action::StopTimeline, "stop_timeline", TargetKind::Timeline, "Stop"},
        {Action::DestroyInstances, "destroy_instances", TargetKind::Mesh,
         "RemoveInstance,Remove Instance,RemoveInstances,Remove Instances"},
        {Action::RestoreInstances, "restore_instances", TargetKind::Mesh},
        {Action::ClearInstances, "clear_instances", TargetKind::Mesh,
         "ClearInstances,Clear Instances"},
        {Action::AddInstances, "add_instances", TargetKind::Mesh,
         "AddInstance,Add Instance,AddInstances,Add Instances"},
    }};

constexpr const ActionSpec& spec_of(Action action) {
    return kActions.at(static_cast<std::size_t>(action));
}

constexpr Words<kActions.size()> words_of(Action /*tag*/) {
    Words<kActions.size()> words{};
    for (std::size_t i = 0; i < words.size(); ++i) {
        words.at(i) = kActions.at(i).name;
    }
    return words;
}

static_assert(
    [] {
        std::size_t row = 0;
        while (row < kActions.size() && kActions.at(row).action == static_cast<Action>(row)) {
            ++row;
        }
        return row == kActions.size();
    }(),
    "each action needs a row in kActions, in the order of the enum");

// Why an event did nothing.
enum class Ignored : std::uint8_t { NoChange, NotAlive, CannotTick, NoneLeft };

constexpr std::optional<Ignored> ignored_unless(bool changed) {
    return changed ? std::nullopt : std::optional(Ignored::NoChange);
}

constexpr Words<4> words_of(Ignored /*tag*/) {
    return {"no change", "not alive", "cannot tick", "none left"};
}

}  // namespace ticksim
