// Joins a project's files into classes, and reads each class after its base.
#include "sim/game/cpp/scan.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/game/cpp/engine_api.hpp"
#include "sim/game/cpp/function_reader.hpp"
#include "sim/game/logs/engine_name.hpp"

namespace ticksim::scan {
namespace {

// Something of a CppFile, with the file that it is in.
template <class T>
struct InFile {
    const T* item = nullptr;
    const CppFile* file = nullptr;

    const T* operator->() const { return item; }
};

// A class's definition, with its code from all the files.
struct IndexedClass {
    InFile<ClassDefinition> definition;
    std::vector<InFile<ClassDefinition>>
        namesakes;  // Other classes of its name, which are not read.
    std::vector<InFile<KeptFunction>> functions;
    std::vector<InFile<UnreadCode>> unread;
    std::vector<const Getter*> getters;
};

// Joins the files of a project: each function to its class, by name alone, as Unreal allows no two
// reflected classes of one name. Where a folder holds two all the same, as one of several projects
// does, a function belongs to the class whose header is nearest to it.
class ProjectIndex {
public:
    // `files` must be sorted by path, and outlive the index.
    explicit ProjectIndex(std::span<const CppFile> files);

    const std::map<std::string_view, IndexedClass>& classes() const { return classes_; }

    // The code that belongs to none of classes(). It has no definition.
    const IndexedClass& rest() const { return rest_; }

    std::string_view name_constant(std::string_view name) const;

private:
    void add_class(InFile<ClassDefinition> definition);
    IndexedClass* owner_of(std::string_view name, const CppFile& file);

    std::map<std::string_view, IndexedClass> classes_;
    IndexedClass rest_;
    std::map<std::string_view, std::string_view> name_constants_;
};

// Public/Hero.h and Private/Hero.cpp have all but their last folder in common.
std::ptrdiff_t common_path_length(const CppFile& one, const CppFile& other) {
    return std::ranges::mismatch(one.path, other.path).in1 - one.path.begin();
}

const std::string& path_of(InFile<ClassDefinition> definition) { return definition.file->path; }

std::string_view last_parts(std::string_view path, std::size_t count) {
    std::size_t start = path.size();
    for (; count > 0; --count) {
        start = start == 0 ? npos : path.rfind('/', start - 1);
        if (start == npos) {
            return path;
        }
    }
    return path.substr(start + 1);
}

ProjectIndex::ProjectIndex(std::span<const CppFile> files) {
    for (const CppFile& file : files) {
        for (const ClassDefinition& definition : file.classes) {
            add_class({&definition, &file});
        }
        for (const auto& [name, text] : file.name_constants) {
            // Where two classes give one name two texts, only the name itself is sure.
            std::string_view& known = name_constants_.try_emplace(name, text).first->second;
            known = known == text ? text : name;
        }
    }
    for (const CppFile& file : files) {
        for (const KeptFunction& function : file.functions) {
            if (IndexedClass* owner = owner_of(function.owner, file)) {
                owner->functions.push_back({&function, &file});
            }
        }
        for (const UnreadCode& unread : file.unread) {
            if (IndexedClass* owner = owner_of(unread.owner, file)) {
                owner->unread.push_back({&unread, &file});
            }
        }
        for (const Getter& getter : file.getters) {
            if (IndexedClass* owner = owner_of(getter.owner, file)) {
                owner->getters.push_back(&getter);
            }
        }
    }
}

// The first with UCLASS is read, or else the first with a base, or else the first.
void ProjectIndex::add_class(InFile<ClassDefinition> definition) {
    if (!definition->name.starts_with('A') && !definition->name.starts_with('U') &&
        definition->base.empty()) {
        return;
    }
    const auto [found, is_new] = classes_.try_emplace(definition->name, IndexedClass{definition});
    if (is_new) {
        return;
    }
    const auto rank = [](InFile<ClassDefinition> one) {
        return std::pair(one->is_reflected, !one->base.empty());
    };
    if (rank(definition) > rank(found->second.definition)) {
        std::swap(definition, found->second.definition);
    }
    std::vector<InFile<ClassDefinition>>& namesakes = found->second.namesakes;
    namesakes.insert(std::ranges::upper_bound(namesakes, path_of(definition), {}, path_of),
                     definition);
}

// Null for the code of a namesake.
IndexedClass* ProjectIndex::owner_of(std::string_view name, const CppFile& file) {
    const auto found = classes_.find(name);
    if (found == classes_.end()) {
        return &rest_;
    }
    const std::ptrdiff_t nearness = common_path_length(file, *found->second.definition.file);
    // In the order of paths, the nearest is the one just before the file or just after it.
    const std::vector<InFile<ClassDefinition>>& namesakes = found->second.namesakes;
    const auto next = std::ranges::lower_bound(namesakes, file.path, {}, path_of);
    const auto is_nearer = [&](InFile<ClassDefinition> namesake) {
        return common_path_length(file, *namesake.file) > nearness;
    };
    const bool is_of_namesake = (next != namesakes.end() && is_nearer(*next)) ||
                                (next != namesakes.begin() && is_nearer(next[-1]));
    return is_of_namesake ? nullptr : &found->second;
}

std::string_view ProjectIndex::name_constant(std::string_view name) const {
    const auto found = name_constants_.find(name);
    return found == name_constants_.end() ? name : found->second;
}

// See ScannedProject::short_paths.
std::map<std::string, std::string> short_paths_of(std::span<const CppFile> files,
                                                  std::span<const Blueprint> blueprints) {
    std::map<std::string, std::string> short_paths;
    std::vector<std::string_view> left;
    left.reserve(files.size() + blueprints.size());
    for (const Blueprint& blueprint : blueprints) {
        left.push_back(blueprint.file);
    }
    for (const CppFile& file : files) {
        left.push_back(file.path);
    }
    for (std::size_t parts = 1; !left.empty(); ++parts) {
        std::map<std::string_view, std::size_t> uses;
        for (const std::string_view path : left) {
            ++uses[last_parts(path, parts)];
        }
        for (const std::string_view path : std::exchange(left, {})) {
            if (const std::string_view ending = last_parts(path, parts);
                uses[ending] == 1 || ending == path) {
                short_paths.emplace(path, ending);
            } else {
                left.push_back(path);
            }
        }
    }
    return short_paths;
}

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

// Reads the code of one class into its builder.
class ClassReader {
public:
    ClassReader(const IndexedClass& code, const ProjectLookup& project, ClassBuilder& builder)
        : code_(code), functions_(code.functions), project_(project), builder_(builder) {}

    // In the order in which the engine runs it: the members' default values, the constructor, the
    // set-up hooks, and then all that runs in play.
    void read_actor_or_component() {
        for (const Getter* getter : code_.getters) {
            builder_.state().getters[getter->name] = getter->returns;
        }
        find_helpers();
        for (const InFile<KeptFunction> member : take_named("")) {
            read_definitions({member}, Phase::Constructor);
        }
        read_definitions(take_constructor(functions_), Phase::Constructor);
        for (const std::string_view hook : kSetUpHooks) {
            if (hook != "InitializeComponent" || builder_.state().wants_initialize_component) {
                read_hook(hook);
            }
        }
        drop_helpers_that_never_run_in_play();
        note_code_in_play();
    }

    // Of code that may run at any time, only notes can be made.
    void note_code_in_play() {
        for (const InFile<KeptFunction> function : functions_) {
            read_function({*function.item, function.file->path}, project_, helpers_, builder_);
        }
        for (const InFile<UnreadCode> unread : code_.unread) {
            builder_.note(unread->kind, {unread.file->path, unread->line}, unread->text);
        }
    }

private:
    Functions take_named(std::string_view name) {
        return take_functions(functions_,
                              [&](const KeptFunction& one) { return one.name == name; });
    }

    // Which of several overloads a call means is not known.
    void find_helpers() {
        std::map<std::string_view, std::size_t> uses;
        for (const InFile<KeptFunction> function : functions_) {
            ++uses[function->name];
        }
        for (const InFile<KeptFunction> function : functions_) {
            if (uses[function->name] == 1 && function->name != function->owner &&
                hook_number(function->name) == 0) {
                helpers_.by_name.try_emplace(function->name,
                                             FunctionToRead{*function.item, function.file->path});
            }
        }
    }

    // Two definitions of one function stand in two branches of an #if, and either may be the one.
    void read_definitions(const Functions& definitions, Phase phase) {
        for (const InFile<KeptFunction> function : definitions) {
            read_function({*function.item, function.file->path, phase,
                           definitions.size() == 1 ? ConditionValue::Yes : ConditionValue::Maybe},
                          project_, helpers_, builder_);
        }
    }

    void read_hook(std::string_view hook) {
        const Functions definitions = take_named(hook);
        if (definitions.empty()) {
            return;
        }
        builder_.start_hook(hook_number(hook));
        read_definitions(definitions, Phase::SetUpHook);
        if (const InFile<KeptFunction> function = definitions.front(); builder_.end_hook()) {
            builder_.note(NoteKind::Warning, {function.file->path, function->line},
                          fmt::format("{0}::{1} does not call Super::{1}, so it lacks what a base "
                                      "does to ticks there",
                                      function->owner, hook));
        }
    }

    // A helper that has been read is unresolved too only if something else may call it.
    void drop_helpers_that_never_run_in_play() {
        std::set<std::string_view> only_followed;
        for (const Token* call : helpers_.followed_calls) {
            only_followed.insert(call->text);
        }
        std::vector<std::string_view> in_play;
        const auto add_callees = [&](const KeptFunction& caller, bool runs_in_play) {
            for (const Token& token : caller.body) {
                if ((runs_in_play || !helpers_.followed_calls.contains(&token)) &&
                    only_followed.erase(token.text) > 0) {
                    in_play.push_back(token.text);
                }
            }
        };
        for (const InFile<KeptFunction> function :
             only_followed.empty() ? Functions{} : code_.functions) {
            add_callees(*function.item, false);
        }
        while (!in_play.empty()) {
            const std::string_view name = in_play.back();
            in_play.pop_back();
            add_callees(helpers_.by_name.at(name).function, true);
        }
        take_functions(functions_,
                       [&](const KeptFunction& one) { return only_followed.contains(one.name); });
    }

    const IndexedClass& code_;
    Functions functions_;  // Those that have not been read.
    const ProjectLookup& project_;
    Helpers helpers_;
    ClassBuilder& builder_;
};

bool has_prefix(std::string_view name, char prefix) {
    return name.size() > 1 && name[0] == prefix && !(name[1] >= 'a' && name[1] <= 'z');
}

// A class of the project that descends from an actor or a component.
struct Descendant {
    const IndexedClass* code = nullptr;
    const ClassState* root = nullptr;  // The built-in class or stand-in that its bases lead to.
    std::size_t depth = 0;
};

void sort_notes(std::vector<Note>& notes) {
    std::ranges::sort(notes);
    notes.erase(std::unique(notes.begin(), notes.end()), notes.end());
}

class ProjectScanner {
public:
    explicit ProjectScanner(std::span<const CppFile> files)
        : files_(files),
          index_(files),
          lookup_{[this](std::string_view name) { return component_class(name); },
                  [this](std::string_view name) {
                      const ClassState* known = classes_.find(name);
                      return known != nullptr ? known->depth : npos;
                  },
                  [this](std::string_view name) { return index_.name_constant(name); }} {}

    ScannedProject scan(std::span<const Blueprint> blueprints) {
        for (const Descendant& descendant : descendants_in_reading_order()) {
            scan_class(descendant);
        }
        add_blueprint_classes(blueprints, classes_);
        for (const auto& [name, state] : classes_.states) {
            for (const ClassState* above = state.base;
                 above != nullptr && state.objects.front().can_ever_tick; above = above->base) {
                has_ticking_subclass_.insert(above);
            }
        }
        for (const auto& [name, state] : classes_.states) {
            drop_edges_to_missing_siblings(state);
            warn_if_it_never_ticks(state);
            warn_of_enabling_in_vain(state);
        }
        ScannedProject project{.notes = notes_on_other_code(),
                               .short_paths = short_paths_of(files_, blueprints)};
        for (const Blueprint& blueprint : blueprints) {
            project.unreadable_packages += blueprint.problem.empty() ? 0U : 1U;
        }
        sort_notes(project.notes);
        for (auto& entry : classes_.scanned) {
            sort_notes(entry.second.notes);
            project.classes.push_back(std::move(entry.second));
        }
        return project;
    }

private:
    static SourceLine source_of(InFile<ClassDefinition> definition) {
        return {definition.file->path, definition->line};
    }

    // For a base that is neither scanned nor built in. Plain C++ has bases such as Allocator too.
    const ClassState* stand_in_for_base(const ClassDefinition& definition) const {
        const std::string_view base = definition.base;
        if (base.starts_with('A') &&
            (definition.is_reflected ||
             (has_prefix(base, 'A') && has_prefix(definition.name, 'A')))) {
            return &classes_.engine.unknown_actor();
        }
        return base.starts_with('U') && base.ends_with("Component")
                   ? &classes_.engine.unknown_component()
                   : nullptr;
    }

    // Without a root if it is no actor or component, or if its bases run in a ring.
    Descendant trace_bases(const IndexedClass& code) {
        const IndexedClass* top = &code;
        for (std::size_t depth = 1; depth <= kMostScannedDepth; ++depth) {
            const std::string_view base = top->definition->base;
            if (const ClassState* builtin = classes_.engine.find(base)) {
                return {&code, builtin, depth};
            }
            const auto found = index_.classes().find(base);
            if (found == index_.classes().end()) {
                return {&code, stand_in_for_base(*top->definition.item), depth};
            }
            top = &found->second;
        }
        leave_out(code,
                  fmt::format("its bases form a ring, or are more than {}", kMostScannedDepth));
        return {};
    }

    void leave_out(const IndexedClass& code, std::string_view why) {
        classes_.other_notes.push_back(
            {source_of(code.definition), NoteKind::Warning,
             fmt::format("{} is left out: {}", code.definition->name, why)});
    }

    // Components come first, since an actor needs their classes, and each class after its base.
    std::vector<Descendant> descendants_in_reading_order() {
        std::vector<Descendant> descendants;
        for (const auto& [name, code] : index_.classes()) {
            if (classes_.engine.find(name) != nullptr) {
                continue;  // A copy or a stub of the engine's own class.
            }
            if (const Descendant descendant = trace_bases(code); descendant.root != nullptr) {
                descendants.push_back(descendant);
            }
        }
        std::ranges::stable_sort(descendants, {}, [](const Descendant& one) {
            return std::pair(!one.root->is_component, one.depth);
        });
        return descendants;
    }

    const ClassState* component_class(std::string_view name) {
        if (const ClassState* known = classes_.find(name)) {
            return known->is_component ? known : nullptr;
        }
        // Of a class of the project's, only the name of its furthest base can tell.
        for (std::size_t depth = 0; depth < kMostScannedDepth && index_.classes().contains(name);
             ++depth) {
            name = base_of(name);
        }
        const bool is_named_so = name.find("Component") != npos || name.ends_with("Movement");
        return name.starts_with('U') && is_named_so ? &classes_.engine.unknown_component()
                                                    : nullptr;
    }

    void scan_class(const Descendant& descendant) {
        const IndexedClass& code = *descendant.code;
        const std::string_view name = code.definition->name;
        const auto scanned_base = classes_.states.find(code.definition->base);
        if (descendant.depth > 1 && scanned_base == classes_.states.end()) {
            leave_out(code, "so is its base");
            return;
        }
        if (enginelog::legal_name(name) != name || name.empty() ||
            !classes_.lower_names.insert(ascii_lower(name)).second) {
            leave_out(code, "a scenario cannot have this name, or tell it from another class's");
            return;
        }
        const SourceLine source = source_of(code.definition);
        const ClassState& base = descendant.depth > 1 ? scanned_base->second : *descendant.root;
        ClassBuilder builder(base, std::string(name), source);
        if (base.has_unknown_base && !base.is_scanned()) {
            builder.note(NoteKind::Assumed, source,
                         fmt::format("the base {} is neither scanned nor built in, so it is taken "
                                     "for {}",
                                     code.definition->base, base.name));
        }
        if (code.definition->has_conditional_base) {
            builder.note(NoteKind::Unresolved, source,
                         fmt::format("an #if picks the base, which is taken to be {}",
                                     code.definition->base));
        }
        for (const InFile<ClassDefinition> namesake : code.namesakes) {
            builder.note(NoteKind::Warning, source_of(namesake),
                         fmt::format("this is a second class called {}, and is left out", name));
        }
        ClassReader(code, lookup_, builder).read_actor_or_component();
        classes_.add(builder);
    }

    std::string_view base_of(std::string_view name) const {
        return index_.classes().at(name).definition->base;
    }

    // A component's class that waits for self.Mesh would not load in an actor without one.
    void drop_edges_to_missing_siblings(const ClassState& actor) {
        for (const ObjectState& component : actor.objects) {
            if (component.type == nullptr || component.is_removed) {
                continue;
            }
            for (const ClassChange& edge : component.type->edges) {
                const auto is_sibling = [&](const ObjectState& other) {
                    return other.name == edge.prerequisite.sibling && !other.is_removed;
                };
                if (edge.object.is_this() && edge.prerequisite.kind == ObjectRef::Kind::Sibling &&
                    std::none_of(actor.objects.begin() + 1, actor.objects.end(), is_sibling)) {
                    drop_edge(component.type, edge, actor.name);
                }
            }
        }
    }

    void drop_edge(const ClassState* type, const ClassChange& edge, std::string_view actor) {
        const std::string reference = fmt::format("self.{}", edge.prerequisite.sibling);
        for (; type->is_scanned(); type = type->base) {
            ScannedClass& scanned = classes_.scanned.at(type->name);
            if (std::erase_if(scanned.self.depends_on,
                              [&](const StatedValue& one) { return one.text == reference; }) > 0) {
                scanned.notes.push_back(
                    {edge.value.source, NoteKind::Unresolved,
                     fmt::format(
                         "it waits for its owner's {}, but {} has no component of that name",
                         edge.prerequisite.sibling, actor)});
            }
        }
    }

    void warn_of_enabling_in_vain(const ClassState& state) {
        for (const auto& [object, source] : state.enables_in_vain) {
            if (!state.objects[object].can_ever_tick &&
                (object > 0 || !has_ticking_subclass_.contains(&state))) {
                classes_.scanned.at(state.name)
                    .notes.push_back(
                        {source, NoteKind::Warning,
                         fmt::format("this enables the tick of {}{}, which can never run, since "
                                     "bCanEverTick is false",
                                     state.name,
                                     object > 0 ? "." + state.objects[object].name : "")});
            }
        }
    }

    void warn_if_it_never_ticks(const ClassState& state) {
        const std::string& name = state.name;
        if (!index_.classes().contains(name)) {
            return;  // A Blueprint.
        }
        const InFile<ClassDefinition> definition = index_.classes().at(name).definition;
        const std::uint32_t line =
            state.is_component ? definition->tick_component_line : definition->tick_line;
        const ObjectState& self = state.objects.front();
        if (line == 0 || self.can_ever_tick || definition->is_tickable_object ||
            (definition->is_abstract && has_ticking_subclass_.contains(&state))) {
            return;
        }
        const std::string_view tick = state.is_component ? "TickComponent" : "Tick";
        Note note{{definition.file->path, line}, NoteKind::Warning};
        if (self.is_can_ever_tick_sure) {
            note.text = fmt::format(
                "{} overrides {} but can never tick, since {}.bCanEverTick is false", name, tick,
                state.is_component ? "PrimaryComponentTick" : "PrimaryActorTick");
        } else {
            note.kind = NoteKind::Unresolved;
            note.text =
                fmt::format("it overrides {}, but nothing that scan can read lets it tick", tick);
        }
        classes_.scanned.at(name).notes.push_back(std::move(note));
    }

    std::vector<Note> notes_on_other_code() {
        ClassBuilder builder(*classes_.engine.find("AActor"), "", {});
        ClassReader(index_.rest(), lookup_, builder).note_code_in_play();
        for (const auto& [name, code] : index_.classes()) {
            if (classes_.states.contains(name)) {
                continue;
            }
            ClassReader(code, lookup_, builder).note_code_in_play();
            const std::uint32_t line =
                std::max(code.definition->tick_line, code.definition->other_tick_line);
            if (line > 0 && name.starts_with('U') && !code.definition->is_tickable_object) {
                builder.note(NoteKind::Unresolved, {code.definition.file->path, line},
                             fmt::format("{} ticks, but is no actor or component", name));
            }
        }
        for (const CppFile& file : files_) {
            for (const ClassDefinition& definition : file.editor_only_classes) {
                if (classes_.states.contains(definition.base) ||
                    classes_.engine.find(definition.base) != nullptr ||
                    stand_in_for_base(definition) != nullptr) {
                    builder.note(NoteKind::EditorOnly, {file.path, definition.line},
                                 fmt::format("the class {}", definition.name));
                }
            }
        }
        std::vector<Note> notes = builder.finish().notes;
        notes.insert(notes.end(), classes_.other_notes.begin(), classes_.other_notes.end());
        return notes;
    }

    std::span<const CppFile> files_;
    ProjectIndex index_;
    ProjectClasses classes_;
    ProjectLookup lookup_;
    std::set<const ClassState*> has_ticking_subclass_;
};

}  // namespace

ScannedProject scan_project(std::vector<CppFile> files, std::vector<Blueprint> blueprints) {
    std::ranges::sort(files, {}, &CppFile::path);
    std::ranges::sort(blueprints, {}, &Blueprint::file);
    return ProjectScanner(files).scan(blueprints);
}

}  // namespace ticksim::scan
