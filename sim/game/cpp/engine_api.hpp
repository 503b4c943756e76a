#pragma once

#include <optional>

#include "sim/game/cpp/cpp/token.hpp"
#include "sim/game/cpp/scanned_class.hpp"

// The engine's fields and functions that bear on ticks: the one list of what `scan` looks for.
namespace ticksim::scan {

enum class Effect : std::uint8_t {
    Set,         // Gives EngineMember::setting a value.
    SetEnabled,  // The same, but the engine may undo it when it registers the tick.
    AddPrerequisite,
    RemovePrerequisite,
    Create,
    CreateEditorOnly,
    ReplaceClass,
    DoNotCreate,
    NotModelled,
};

struct EngineMember {
    enum class Form : std::uint8_t { Field, Function };
    enum class Of : std::uint8_t { TickFunction, Actor, Component, ActorOrComponent };

    std::string_view name;
    Form form = Form::Function;
    Of of = Of::ActorOrComponent;
    Effect effect = Effect::NotModelled;
    Setting setting{};

    // Much that has nothing to do with ticks uses it too, as with Activate. Outside a constructor,
    // it is worth a note only on an object that is known to tick.
    bool is_common = false;
};

// A place where code changes something with an EngineMember, as opposed to reading or declaring it.
struct ApiUse {
    const EngineMember* member = nullptr;
    std::size_t at = 0;
};

// The first use from `from` on.
std::optional<ApiUse> find_api_use(Tokens tokens, std::size_t from = 0);

constexpr bool is_primary_tick(std::string_view name) {
    return name == "PrimaryActorTick" || name == "PrimaryComponentTick";
}

// The functions in which prerequisites are read beside the constructor, in the order of their
// calls.
inline constexpr Words<9> kSetUpHooks{"PreRegisterAllComponents",
                                      "OnRegister",
                                      "PostRegisterAllComponents",
                                      "PreInitializeComponents",
                                      "InitializeComponent",
                                      "PostInitializeComponents",
                                      "RegisterActorTickFunctions",
                                      "RegisterComponentTickFunctions",
                                      "BeginPlay"};

}  // namespace ticksim::scan
