#include "sim/game/cpp/read_class.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/game/cpp/engine_api.hpp"

namespace ticksim::scan {
namespace {

using Functions = std::vector<InFile<KeptFunction>>;

// Moves the functions that `is_wanted` accepts out of `functions`.
template <class Predicate>
Functions take_functions(Functions& functions, Predicate is_wanted) {
    const auto others = std::stable_partition(
        functions.begin(), functions.end(),
        [&](InFile<KeptFunction> function) { return is_wanted(*function.item); });
    Functions taken(functions.begin(), others);
    functions.erase(functions.begin(), others);
    return taken;
}

// The engine calls the constructor that takes an FObjectInitializer, if there is one.
Functions take_constructor(Functions& functions) {
    Functions taken = take_functions(functions, [](const KeptFunction& function) {
        return function.name == function.owner &&
               contains(function.parameters, "FObjectInitializer");
    });
    if (!taken.empty()) {
        return taken;
    }
    return take_functions(functions, [](const KeptFunction& function) {
        return function.name == function.owner && function.parameters.size() <= 1;
    });
}

// Two definitions of one function stand in two branches of an #if, and either may be the one.
void read_definitions(const Functions& definitions, Phase phase, const ProjectLookup& project,
                      ClassBuilder& builder) {
    for (const InFile<KeptFunction> function : definitions) {
        read_function({*function.item, function.file->path, phase,
                       definitions.size() == 1 ? ConditionValue::Yes : ConditionValue::Maybe},
                      project, builder);
    }
}

bool calls_base_version(const KeptFunction& function) {
    const auto is_call = [&](const Token& first, const Token& second) {
        return first.text == "::" && second.text == function.name;
    };
    return std::ranges::adjacent_find(function.body, is_call) != function.body.end();
}

void read_hook(std::string_view hook, Functions& functions, const ProjectLookup& project,
               ClassBuilder& builder) {
    if (hook == "InitializeComponent" && !builder.state().wants_initialize_component) {
        return;
    }
    const Functions definitions =
        take_functions(functions, [&](const KeptFunction& one) { return one.name == hook; });
    for (const InFile<KeptFunction> function : definitions) {
        if (builder.state().hooks_with_prerequisites.contains(hook) &&
            !calls_base_version(*function.item)) {
            builder.note(NoteKind::Warning, {function.file->path, function->line},
                         fmt::format("{0}::{1} does not call Super::{1}, so the game lacks the "
                                     "prerequisites that a base adds there, which this class keeps",
                                     function->owner, hook));
        }
    }
    read_definitions(definitions, Phase::SetUpHook, project, builder);
}

void note_code(const Functions& functions, const IndexedClass& code, const ProjectLookup& project,
               ClassBuilder& builder) {
    for (const InFile<KeptFunction> function : functions) {
        read_function({*function.item, function.file->path}, project, builder);
    }
    for (const InFile<UnreadCode> unread : code.unread) {
        builder.note(unread->kind, {unread.file->path, unread->line}, unread->text);
    }
}

}  // namespace

void read_class(const IndexedClass& code, const ProjectLookup& project, ClassBuilder& builder) {
    for (const Getter* getter : code.getters) {
        builder.state().getters[getter->name] = getter->returns;
    }
    Functions functions = code.functions;
    for (const InFile<KeptFunction> member :
         take_functions(functions, [](const KeptFunction& one) { return one.name.empty(); })) {
        read_definitions({member}, Phase::Constructor, project, builder);
    }
    read_definitions(take_constructor(functions), Phase::Constructor, project, builder);
    for (const std::string_view hook : kSetUpHooks) {
        read_hook(hook, functions, project, builder);
    }
    note_code(functions, code, project, builder);
}

void note_all_code(const IndexedClass& code, const ProjectLookup& project, ClassBuilder& builder) {
    note_code(code.functions, code, project, builder);
}

}  // namespace ticksim::scan
