#include "sim/game/cpp/engine_api.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "sim/base/text.hpp"
#include "sim/game/logs/character_components.hpp"
#include "sim/load/load.hpp"

namespace ticksim::scan {
namespace {

using Form = EngineMember::Form;
using Of = EngineMember::Of;

constexpr EngineMember field(Of of, std::string_view name, Setting setting) {
    return {name, Form::Field, of, Effect::Set, setting};
}
constexpr EngineMember setter(Of of, std::string_view name, Setting setting) {
    return {name, Form::Function, of, Effect::Set, setting};
}
constexpr EngineMember call(Of of, std::string_view name, Effect effect) {
    return {name, Form::Function, of, effect,
            effect == Effect::SetEnabled ? Setting::StartEnabled : Setting{}};
}
constexpr EngineMember common(EngineMember member) {
    member.is_common = true;
    return member;
}

constexpr auto kEngineMembers = std::to_array<EngineMember>({
    field(Of::TickFunction, "bCanEverTick", Setting::CanEverTick),
    field(Of::TickFunction, "bStartWithTickEnabled", Setting::StartEnabled),
    field(Of::TickFunction, "TickGroup", Setting::Group),
    field(Of::TickFunction, "EndTickGroup", Setting::EndGroup),
    field(Of::TickFunction, "TickInterval", Setting::Interval),
    field(Of::TickFunction, "bTickEvenWhenPaused", Setting::WhenPaused),
    field(Of::TickFunction, "bHighPriority", Setting::HighPriority),
    field(Of::TickFunction, "bAllowTickOnDedicatedServer", Setting::OnDedicatedServer),
    {"bRunOnAnyThread", Form::Field, Of::TickFunction},
    {"bAllowTickBatching", Form::Field, Of::TickFunction},
    setter(Of::TickFunction, "SetPriorityIncludingPrerequisites", Setting::HighPriority),
    setter(Of::TickFunction, "UpdateTickIntervalAndCoolDown", Setting::Interval),
    call(Of::TickFunction, "SetTickFunctionEnable", Effect::SetEnabled),
    call(Of::TickFunction, "AddPrerequisite", Effect::AddPrerequisite),
    call(Of::TickFunction, "RemovePrerequisite", Effect::RemovePrerequisite),
    call(Of::TickFunction, "RegisterTickFunction", Effect::NotModelled),
    call(Of::TickFunction, "UnRegisterTickFunction", Effect::NotModelled),
    {"PrimaryActorTick", Form::Field, Of::Actor},
    {"PrimaryComponentTick", Form::Field, Of::Component},

    setter(Of::ActorOrComponent, "SetTickGroup", Setting::Group),
    setter(Of::ActorOrComponent, "SetTickableWhenPaused", Setting::WhenPaused),
    call(Of::ActorOrComponent, "AddTickPrerequisiteActor", Effect::AddPrerequisite),
    call(Of::ActorOrComponent, "AddTickPrerequisiteComponent", Effect::AddPrerequisite),
    call(Of::ActorOrComponent, "RemoveTickPrerequisiteActor", Effect::RemovePrerequisite),
    call(Of::ActorOrComponent, "RemoveTickPrerequisiteComponent", Effect::RemovePrerequisite),

    setter(Of::Actor, "SetActorTickInterval", Setting::Interval),
    call(Of::Actor, "SetActorTickEnabled", Effect::SetEnabled),
    field(Of::Actor, "InitialLifeSpan", Setting::LifeSpan),
    setter(Of::Actor, "SetLifeSpan", Setting::LifeSpan),
    field(Of::Actor, "CustomTimeDilation", Setting::TimeDilation),
    call(Of::Actor, "CreateDefaultSubobject", Effect::Create),
    call(Of::Actor, "CreateOptionalDefaultSubobject", Effect::Create),
    call(Of::Actor, "CreateEditorOnlyDefaultSubobject", Effect::CreateEditorOnly),
    call(Of::Actor, "SetDefaultSubobjectClass", Effect::ReplaceClass),
    call(Of::Actor, "DoNotCreateDefaultSubobject", Effect::DoNotCreate),

    setter(Of::Component, "SetComponentTickInterval", Setting::Interval),
    setter(Of::Component, "SetComponentTickIntervalAndCooldown", Setting::Interval),
    call(Of::Component, "SetComponentTickEnabled", Effect::SetEnabled),
    call(Of::Component, "SetComponentTickEnabledAsync", Effect::NotModelled),
    field(Of::Component, "bTickBeforeOwner", Setting::TickBeforeOwner),
    {"bAutoRegisterUpdatedComponent", Form::Field, Of::Component, Effect::DoNotMoveRoot,
     Setting::Moves},
    call(Of::Component, "SetLeaderPoseComponent", Effect::AddPrerequisite),
    call(Of::Component, "SetMasterPoseComponent", Effect::AddPrerequisite),
    call(Of::Component, "SetSimulatePhysics", Effect::NotModelled),
    call(Of::Component, "SetAllBodiesSimulatePhysics", Effect::NotModelled),
    call(Of::Component, "SetAllBodiesBelowSimulatePhysics", Effect::NotModelled),
    call(Of::Component, "RegisterComponent", Effect::NotModelled),
    call(Of::Component, "RegisterComponentWithWorld", Effect::NotModelled),
    call(Of::Component, "UnregisterComponent", Effect::NotModelled),
    call(Of::Actor, "AddComponentByClass", Effect::NotModelled),
    common(field(Of::Component, "bAutoActivate", Setting::AutoActivate)),
    common(setter(Of::Component, "SetAutoActivate", Setting::AutoActivate)),
    common(setter(Of::Component, "SetupAttachment", Setting::AttachTo)),
    common(setter(Of::Component, "AttachToComponent", Setting::AttachTo)),
    common(setter(Of::Component, "AttachTo", Setting::AttachTo)),
    common(field(Of::Component, "UpdatedComponent", Setting::Moves)),
    common(setter(Of::Component, "SetUpdatedComponent", Setting::Moves)),
    common(call(Of::Component, "DetachFromComponent", Effect::NotModelled)),
    common(call(Of::Component, "DestroyComponent", Effect::NotModelled)),
    common(call(Of::Component, "Activate", Effect::NotModelled)),
    common(call(Of::Component, "Deactivate", Effect::NotModelled)),
    common(call(Of::Component, "SetActive", Effect::NotModelled)),

    // What ticks without a tick function of its own.
    {"bTickingTask", Form::Field},
    {"bNotifyTick", Form::Field},
    {"AddTicker"},
});

// For each first letter, a bit for each length that a member's name has. Every word of the source
// is looked up, and this turns nearly all of them away without comparing text.
constexpr std::size_t kLengthBits = 64;
constexpr auto kLengthsByInitial = [] {
    std::array<std::uint64_t, 256> lengths{};
    for (const EngineMember& member : kEngineMembers) {
        lengths[static_cast<unsigned char>(member.name[0])] |= 1ULL << member.name.size();
    }
    return lengths;
}();

const EngineMember* find_member(std::string_view word) {
    const std::uint64_t lengths = kLengthsByInitial[static_cast<unsigned char>(word[0])];
    if ((lengths >> (word.size() % kLengthBits) & 1U) == 0) {
        return nullptr;
    }
    for (const EngineMember& member : kEngineMembers) {
        if (member.name == word) {
            return &member;
        }
    }
    return nullptr;
}

// Fields such as TickInterval and bHighPriority are in many a struct that is no tick function.
bool may_be_of_tick_function(Tokens tokens, std::size_t at) {
    const std::string_view access = at >= 2 ? tokens[at - 1].text : "";
    return access == "." || access == "->";
}

bool changes_something(const EngineMember& member, Tokens tokens, std::size_t at) {
    const std::string_view before = at > 0 ? tokens[at - 1].text : "";
    const std::string_view next = text_at(tokens, at + 1);
    if (at > 0 && tokens[at - 1].is_word() && before != "return" && before != "else" &&
        before != "template" && !looks_like_macro(before)) {
        return false;  // A declaration, with its type before it.
    }
    if (member.form == Form::Function) {
        return next == "(" || next == "<";
    }
    if (is_primary_tick(member.name)) {
        return next == "=" || next == ")" || next == ",";  // It is handed to other code.
    }
    return is_assignment(next) &&
           (member.of != Of::TickFunction || member.setting == Setting::CanEverTick ||
            may_be_of_tick_function(tokens, at));
}

}  // namespace

bool is_assignment(std::string_view text) {
    constexpr Words<10> kOperators{"=", "+=", "-=", "*=", "/=", "|=", "&=", "^=", "++", "--"};
    return std::ranges::find(kOperators, text) != kOperators.end();
}

bool works_in_hook(const EngineMember& member, std::size_t hook) {
    if (member.effect != Effect::Set) {
        return member.effect == Effect::SetEnabled || member.effect == Effect::AddPrerequisite ||
               member.effect == Effect::RemovePrerequisite;
    }
    switch (member.setting) {
        case Setting::CanEverTick:
        case Setting::StartEnabled:
        case Setting::OnDedicatedServer:
        case Setting::TickBeforeOwner:
            return hook < kRegisteringHook;
        case Setting::AutoActivate:
            return hook < hook_number("InitializeComponent");
        case Setting::LifeSpan:
            return member.form == Form::Function || hook < hook_number("BeginPlay");
        default:
            return member.name != "SetupAttachment" && member.name != "UpdatedComponent";
    }
}

std::optional<ApiUse> find_api_use(Tokens tokens, std::size_t from) {
    for (std::size_t at = from; at < tokens.size(); ++at) {
        const EngineMember* member = find_member(tokens[at].text);
        if (member != nullptr && changes_something(*member, tokens, at)) {
            return ApiUse{member, at};
        }
    }
    return std::nullopt;
}

// The loader alone knows what a built-in class comes to, so it is asked to make one.
std::vector<ObjectState> EngineClasses::load_objects(const BuiltinClass& builtin) {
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
            const std::string own_name = name.substr(name.find('.') + 1);
            objects.push_back(
                {.name = own_name,
                 .object_name = own_name,
                 .engine_values = &values_.emplace_back(values_of(loaded.scenario, id)),
                 .is_movement = is_movement(tick.component_kind),
                 .can_ever_tick = tick.settings.can_ever_tick});
        }
    }
    return objects;
}

namespace {

// The root component that the engine gives an actor. Most of those are not in the built-in class.
ObjectRef root_of(const BuiltinClass& builtin, std::size_t objects) {
    if (builtin.is_a("Pawn")) {
        return objects > 1 ? ObjectRef{ObjectRef::Kind::Own, 1} : ObjectRef{ObjectRef::Kind::Null};
    }
    if (builtin.is_a("SkeletalMeshActor")) {
        return {ObjectRef::Kind::Own, 1};
    }
    const bool has_none = builtin.name == "Actor" || builtin.is_a("Info") || builtin.is_a("HUD");
    return {has_none ? ObjectRef::Kind::Null : ObjectRef::Kind::NotTicking};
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
}

}  // namespace

EngineClasses::EngineClasses() {
    for (const BuiltinClass& builtin : builtin_classes()) {
        builtins_.emplace(builtin.prefixed_name(), &builtin);
    }
    unknown_actor_ = stand_in("AActor");
    unknown_component_ = stand_in("UActorComponent");
}

ClassState EngineClasses::stand_in(std::string_view cpp_name) {
    ClassState state = state_of(*builtins_.find(cpp_name)->second, cpp_name.substr(1));
    state.has_unknown_base = true;
    state.objects.front().is_can_ever_tick_sure = false;
    state.members.erase(kRoot);
    return state;
}

ClassState EngineClasses::state_of(const BuiltinClass& builtin, std::string_view name) {
    ClassState state{.name = std::string(name),
                     .engine_class = &builtin,
                     .is_component = builtin.is_component,
                     .objects = load_objects(builtin)};
    const bool is_movement = state.objects.front().is_movement;
    state.wants_initialize_component = is_movement;
    if (builtin.is_component) {
        for (const std::string_view owner :
             {"GetOwner", "GetPawn", "GetPawnChecked", "GetPawnOwner", "PawnOwner",
              "GetCharacterOwner", "CharacterOwner"}) {
            // Only a movement component has these as members. Another's own may hold anything.
            if (is_movement || owner == "GetOwner" || owner.starts_with("GetPawn")) {
                state.members[owner] = {ObjectRef::Kind::Owner};
            }
        }
        return state;
    }
    state.members[kRoot] = root_of(builtin, state.objects.size());
    state.getters["GetRootComponent"] = kRoot;
    if (builtin.is_a("Character")) {
        add_character_members(state);
    }
    return state;
}

std::set<std::string> EngineClasses::lower_names() const {
    std::set<std::string> names;
    for (const auto& [cpp_name, builtin] : builtins_) {
        names.insert({ascii_lower(cpp_name), ascii_lower(builtin->name)});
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
        state->second = state_of(*builtin->second, name);
    }
    return &state->second;
}

void ProjectClasses::add(ClassBuilder& builder) {
    const std::string name = builder.state().name;
    scanned[name] = builder.finish();
    states[name] = std::move(builder.state());
}

const ClassState* ProjectClasses::find(std::string_view name) {
    const auto found = states.find(name);
    return found != states.end() ? &found->second : engine.find(name);
}

}  // namespace ticksim::scan
