#pragma once

#include <algorithm>
#include <array>

#include "sim/load/keys/key_table.hpp"
#include "sim/model/actions.hpp"

// The engine's names for what an event does. Those that mean exactly one action are in kActions;
// here are the rest. Each list of names has commas between them.
namespace ticksim {

// A call that takes a bool, which an event gives as `value`.
struct SwitchCall {
    std::string_view names;
    Action if_true{};
    Action if_false{};
};

inline constexpr auto kSwitchCalls = std::to_array<SwitchCall>({
    {"SetActorTickEnabled,Set Actor Tick Enabled,SetComponentTickEnabled,Set Component Tick "
     "Enabled,SetTickFunctionEnable",
     Action::EnableTick, Action::DisableTick},
    {"SetGamePaused,Set Game Paused,SetPause", Action::Pause, Action::Resume},
    {"SetActive,Set Active", Action::Activate, Action::Deactivate},
});

// A call that is an action with `restart: true` or `reverse: true`.
struct PresetCall {
    std::string_view names;
    Action action{};
    bool restart = false;
    bool reverse = false;
};

inline constexpr auto kPresetCalls = std::to_array<PresetCall>({
    {"SetComponentTickIntervalAndCooldown,Set Component Tick Interval and "
     "Cooldown,UpdateTickIntervalAndCoolDown",
     Action::SetInterval, true},
    {"PlayFromStart,Play from Start", Action::PlayTimeline, true},
    {"Reverse", Action::PlayTimeline, false, true},
    {"ReverseFromEnd,Reverse from End", Action::PlayTimeline, true, true},
});

// What people try first, beside the action that they want. By spelling, its opposite is nearer.
struct GuessedCall {
    std::string_view names;
    Action action{};
};

inline constexpr auto kGuessedCalls = std::to_array<GuessedCall>({
    {"unpause,unpause_game,resume_game,continue", Action::Resume},
    {"despawn,unspawn,kill,delete", Action::Destroy},
    {"stop_timer,cancel_timer", Action::ClearTimer},
    {"unattach", Action::Detach},
    {"inactivate,unactivate", Action::Deactivate},
    {"start_timeline", Action::PlayTimeline},
    {"pause_timeline", Action::StopTimeline},
    {"clear_base,unset_base,leave_base", Action::SetBase},
});

// A call that ticksim knows of and does not model.
struct UnmodelledCall {
    std::string_view names;
    std::string_view nearest;
};

inline constexpr auto kUnmodelledCalls = std::to_array<UnmodelledCall>({
    {"SetSimulatePhysics,SetAllBodiesSimulatePhysics,SetAllBodiesBelowSimulatePhysics",
     "give the skeletal mesh 'simulate_physics: true', and use enable_tick and disable_tick on its "
     ":EndPhysics tick"},
    {"SetRole,SetNetRole,NetRole,SetAutonomousProxy,SetReplicates,SetIsReplicated,"
     "SetReplicateMovement,SetNetDormancy,FlushNetDormancy,ForceNetUpdate,HasAuthority,"
     "SwitchHasAuthority",
     "a scenario is one machine, so write one for each role; 'dedicated_server: true' makes it the "
     "server, and a tickable with 'step: NetReceive' stands for RPCs and OnRep functions"},
    {"SetLifeSpan", "give the actor a 'life_span', or a timer with an event that destroys it"},
    {"DestroyComponent,K2_DestroyComponent,UnregisterComponent",
     "use disable_tick on the component"},
    {"RegisterComponent,AddComponent,AddComponentByClass",
     "declare the component with 'tick: {start_enabled: false}', and use enable_tick"},
    {"RegisterAllActorTickFunctions,RegisterAllComponentTickFunctions,RegisterTickFunction,"
     "UnRegisterTickFunction",
     "use enable_tick and disable_tick"},
    {"AttachToActor,K2_AttachToActor,AttachActorToActor",
     "use attach on the actor's root component, with the other actor's as 'parent'"},
    {"DetachFromActor,K2_DetachFromActor", "use detach on the actor's root component"},
    {"SetUpdatedComponent", "give the movement component 'moves', or use add_dependency in play"},
    {"SetLeaderPoseComponent,SetMasterPoseComponent",
     "use add_dependency, so that the follower depends on the leader"},
    {"ToggleActive", "use activate or deactivate"},
    {"ClearAllTimersForObject", "use clear_timer with a pattern, as in 'target: \"Hero:*\"'"},
    {"SetActorHiddenInGame,SetHiddenInGame,SetVisibility,SetActorEnableCollision",
     "it changes no tick by itself; use disable_tick if the game stops the tick too"},
    {"SetPlayRate,SetPlaybackPosition,SetNewTime,SetTimelineLength",
     "give the Timeline the 'length' that it takes to play, and use play_timeline with 'restart'"},
    {"LoadStreamLevel,UnloadStreamLevel,LoadLevelInstance,OpenLevel",
     "a scenario is one level; declare the other level's actors with 'placed: false', and use "
     "spawn and destroy"},
    {"UpdateInstanceTransform,SetCustomDataValue",
     "to hide an instance, give the mesh 'removal: scale_to_zero' and use destroy_instances"},
});

template <class Use>
constexpr void for_each_name(std::string_view names, Use use) {
    while (!names.empty()) {
        const std::size_t end = std::min(names.find(','), names.size());
        use(names.substr(0, end));
        names.remove_prefix(std::min(end + 1, names.size()));
    }
}

template <class Use>
constexpr void for_each_action_alias(Use use) {
    const auto use_each = [&](std::string_view names, Action action) {
        for_each_name(names, [&](std::string_view name) {
            use(WordAlias{name, word_for(action)});
        });
    };
    for (const ActionSpec& spec : kActions) {
        use_each(spec.engine_names, spec.action);
    }
    for (const SwitchCall& call : kSwitchCalls) {
        use_each(call.names, call.if_true);
    }
    for (const PresetCall& call : kPresetCalls) {
        use_each(call.names, call.action);
    }
}

// Every name that `do` accepts besides the actions' own.
inline constexpr auto kActionAliases = [] {
    constexpr std::size_t kCount = [] {
        std::size_t count = 0;
        for_each_action_alias([&](WordAlias /*alias*/) { ++count; });
        return count;
    }();
    std::array<WordAlias, kCount> aliases{};
    std::size_t count = 0;
    for_each_action_alias([&](WordAlias alias) { aliases.at(count++) = alias; });
    return aliases;
}();

}  // namespace ticksim
