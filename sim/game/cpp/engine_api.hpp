// What `scan` knows of the engine: the one list of fields and functions that it looks for, and the
// classes that a project's own descend from.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/game/cpp/class_builder.hpp"
#include "sim/game/cpp/scan.hpp"
#include "sim/game/cpp/syntax.hpp"
#include "sim/load/classes/builtin_classes.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::scan {

enum class Effect : std::uint8_t {
    Set,         // Gives EngineMember::setting a value.
    SetEnabled,  // The same, but the engine may undo it when it registers the tick.
    DoNotMoveRoot,
    AddPrerequisite,
    RemovePrerequisite,
    Create,
    CreateEditorOnly,
    ReplaceClass,
    DoNotCreate,
    NotModelled,
};

// A field or a function of the engine that bears on ticks.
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

bool is_assignment(std::string_view text);

// The functions that are read beside the constructor, in the order of their calls.
inline constexpr Words<9> kSetUpHooks{"PreRegisterAllComponents",
                                      "OnRegister",
                                      "PostRegisterAllComponents",
                                      "PreInitializeComponents",
                                      "InitializeComponent",
                                      "PostInitializeComponents",
                                      "RegisterActorTickFunctions",
                                      "RegisterComponentTickFunctions",
                                      "BeginPlay"};

// As in ClassChange::hook. 0 for any other name.
constexpr std::size_t hook_number(std::string_view name) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(kSetUpHooks, name) - kSetUpHooks.begin());
    return index < kSetUpHooks.size() ? index + 1 : 0;
}

// From this hook on, the tick functions have been registered.
inline constexpr std::size_t kRegisteringHook = hook_number("RegisterActorTickFunctions");

// Whether using this member in this hook still has the effect that it has in a constructor.
bool works_in_hook(const EngineMember& member, std::size_t hook);

// The classes at the root of a project's own: the built-in ones, as the loader has them, and the
// stand-ins for the engine's and plug-ins' classes that are not built in.
class EngineClasses {
public:
    EngineClasses();

    // By its C++ name, such as ACharacter. Null if it is not built in.
    const ClassState* find(std::string_view name);

    // In lower case, with and without the prefix. A class of such a name would hide a built-in one.
    std::set<std::string> lower_names() const;

    const ClassState& unknown_actor() const { return unknown_actor_; }
    const ClassState& unknown_component() const { return unknown_component_; }

private:
    std::vector<ObjectState> load_objects(const BuiltinClass& builtin);
    ClassState state_of(const BuiltinClass& builtin, std::string_view name);
    ClassState stand_in(std::string_view cpp_name);

    std::map<std::string, const BuiltinClass*, std::less<>> builtins_;  // By C++ name.
    std::deque<SettingValues> values_;
    std::map<std::string, ClassState, std::less<>> states_;  // Of those asked for so far.
    ClassState unknown_actor_;
    ClassState unknown_component_;
};

// The classes of a project, as they are read.
struct ProjectClasses {
    EngineClasses engine;
    std::map<std::string, ClassState, std::less<>> states;
    std::map<std::string, ScannedClass, std::less<>> scanned;
    std::set<std::string> lower_names = engine.lower_names();  // That are taken.
    std::vector<Note> other_notes;

    void add(ClassBuilder& builder);

    // A scanned or a built-in class, by its name in the file. Null if there is none.
    const ClassState* find(std::string_view name);
};

// Leaves room for the built-in classes under the scanned ones.
inline constexpr std::size_t kMostScannedDepth = limits::kClassDepth.most - 16;

// Call it once the C++ has been read. They are sorted by file.
void add_blueprint_classes(std::span<const Blueprint> blueprints, ProjectClasses& classes);

}  // namespace ticksim::scan
