#include "sim/game/cpp/engine_classes.hpp"

#include <cassert>

#include "sim/base/text.hpp"
#include "sim/game/logs/character_components.hpp"
#include "sim/load/load.hpp"

namespace ticksim::scan {
namespace {

// The loader alone knows what a built-in class comes to, so it is asked to make one.
std::vector<ObjectState> load_objects(const BuiltinClass& builtin) {
    const LoadResult loaded = load_scenario(fmt::format(
        "{{frames: 1, actors: [{{name: A, {}}}]}}",
        builtin.is_component ? fmt::format("components: [{{name: C, class: {}}}]", builtin.name)
                             : "class: " + builtin.name));
    assert(loaded.is_valid);
    std::vector<ObjectState> objects;
    for (const ObjectId id : loaded.scenario.ticks.ids()) {
        const ObjectDeclaration& tick = loaded.scenario.ticks[id];
        const std::string& name = loaded.scenario.names[id];
        if (tick.kind == ObjectKind::Component ||
            (tick.kind == ObjectKind::Actor && !builtin.is_component)) {
            objects.push_back({.name = name.substr(name.find('.') + 1),
                               .can_ever_tick = tick.settings.can_ever_tick,
                               .starts_enabled = tick.settings.start_enabled});
        }
    }
    return objects;
}

void add_character_members(ClassState& state) {
    for (std::size_t index = 1; index < state.objects.size(); ++index) {
        const ObjectRef object{ObjectRef::Kind::Own, index};
        for (const CharacterComponent& component : kCharacterComponents) {
            if (component.name == state.objects[index].name) {
                state.objects[index].object_name = component.object_name;
                state.members[component.member] = state.members[component.getter] = object;
            }
        }
    }
    state.getters["GetMovementComponent"] = kCharacterMovement.member;
    state.members["RootComponent"] = state.members[kCharacterCapsule.member];
}

}  // namespace

EngineClasses::EngineClasses() {
    for (BuiltinClass& builtin : builtin_classes()) {
        std::string name = builtin.prefixed_name();
        builtins_.emplace(std::move(name), std::move(builtin));
    }
    unknown_actor_ = stand_in("AActor");
    unknown_component_ = stand_in("UActorComponent");
}

ClassState EngineClasses::stand_in(std::string_view cpp_name) const {
    ClassState state = state_of(builtins_.find(cpp_name)->second, cpp_name.substr(1));
    state.has_unknown_base = true;
    state.objects.front().is_can_ever_tick_sure = false;
    state.members.erase("RootComponent");
    return state;
}

bool EngineClasses::descends_from(const BuiltinClass& builtin, std::string_view ancestor) const {
    const BuiltinClass* next = &builtin;
    while (next->name != ancestor && !next->base.empty()) {
        next = &builtins_.at(BuiltinClass{next->base, "", builtin.is_component}.prefixed_name());
    }
    return next->name == ancestor;
}

ClassState EngineClasses::state_of(const BuiltinClass& builtin, std::string_view name) const {
    ClassState state{.name = std::string(name),
                     .is_component = builtin.is_component,
                     .is_movement = descends_from(builtin, "MovementComponent"),
                     .objects = load_objects(builtin)};
    state.wants_initialize_component = state.is_movement;
    if (builtin.is_component) {
        for (const std::string_view owner :
             {"GetOwner", "GetPawn", "GetPawnChecked", "GetPawnOwner", "PawnOwner",
              "GetCharacterOwner", "CharacterOwner"}) {
            // Only a movement component has these as members. Another's own may hold anything.
            if (state.is_movement || owner == "GetOwner" || owner.starts_with("GetPawn")) {
                state.members[owner] = {ObjectRef::Kind::Owner};
            }
        }
        return state;
    }
    state.members["RootComponent"] = {ObjectRef::Kind::Null};
    state.getters["GetRootComponent"] = "RootComponent";
    if (descends_from(builtin, "Character")) {
        add_character_members(state);
    }
    return state;
}

std::set<std::string> EngineClasses::lower_names() const {
    std::set<std::string> names;
    for (const auto& [cpp_name, builtin] : builtins_) {
        names.insert({ascii_lower(cpp_name), ascii_lower(builtin.name)});
    }
    return names;
}

const ClassState* EngineClasses::find(std::string_view name) {
    const auto builtin = builtins_.find(name);
    if (builtin == builtins_.end()) {
        return nullptr;
    }
    const auto [state, is_new] = states_.try_emplace(builtin->first);
    if (is_new) {
        state->second = state_of(builtin->second, name);
    }
    return &state->second;
}

}  // namespace ticksim::scan
