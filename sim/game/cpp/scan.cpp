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
#include "sim/model/limits.hpp"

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
std::map<std::string, std::string> short_paths_of(std::span<const CppFile> files) {
    std::map<std::string, std::string> short_paths;
    std::vector<std::string_view> left;
    left.reserve(files.size());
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

// Of code that may run at any time, only notes can be made.
void note_code(const Functions& functions, const IndexedClass& code, const ProjectLookup& project,
               ClassBuilder& builder) {
    for (const InFile<KeptFunction> function : functions) {
        read_function({*function.item, function.file->path}, project, builder);
    }
    for (const InFile<UnreadCode> unread : code.unread) {
        builder.note(unread->kind, {unread.file->path, unread->line}, unread->text);
    }
}

// Reads the code of one actor or component class in the order in which the engine runs it: the
// members' default values, the constructor, the set-up hooks, and then all that runs in play.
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

// Leaves room for the built-in classes under the scanned ones.
constexpr std::size_t kMostScannedDepth = limits::kClassDepth.most - 16;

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
                  [this](std::string_view name) { return index_.name_constant(name); }} {}

    ScannedProject scan() {
        for (const Descendant& descendant : descendants_in_reading_order()) {
            scan_class(descendant);
        }
        for (const auto& entry : states_) {
            drop_edges_to_missing_siblings(entry.second);
            warn_if_it_never_ticks(entry.first, entry.second);
        }
        ScannedProject project{.notes = notes_on_other_code(),
                               .short_paths = short_paths_of(files_)};
        sort_notes(project.notes);
        for (auto& entry : scanned_) {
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
            return &engine_.unknown_actor();
        }
        return base.starts_with('U') && base.ends_with("Component") ? &engine_.unknown_component()
                                                                    : nullptr;
    }

    // Without a root if it is no actor or component, or if its bases run in a ring.
    Descendant trace_bases(const IndexedClass& code) {
        const IndexedClass* top = &code;
        for (std::size_t depth = 1; depth <= kMostScannedDepth; ++depth) {
            const std::string_view base = top->definition->base;
            if (const ClassState* builtin = engine_.find(base)) {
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
        other_notes_.push_back({source_of(code.definition), NoteKind::Warning,
                                fmt::format("{} is left out: {}", code.definition->name, why)});
    }

    // Components come first, since an actor needs their classes, and each class after its base.
    std::vector<Descendant> descendants_in_reading_order() {
        std::vector<Descendant> descendants;
        for (const auto& [name, code] : index_.classes()) {
            if (engine_.find(name) != nullptr) {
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
        const auto scanned = states_.find(name);
        const ClassState* known = scanned != states_.end() ? &scanned->second : engine_.find(name);
        if (known != nullptr) {
            return known->is_component ? known : nullptr;
        }
        // Of a class of the project's, only the name of its furthest base can tell.
        for (std::size_t depth = 0; depth < kMostScannedDepth && index_.classes().contains(name);
             ++depth) {
            name = base_of(name);
        }
        const bool is_named_so = name.find("Component") != npos || name.ends_with("Movement");
        return name.starts_with('U') && is_named_so ? &engine_.unknown_component() : nullptr;
    }

    void scan_class(const Descendant& descendant) {
        const IndexedClass& code = *descendant.code;
        const std::string_view name = code.definition->name;
        const auto scanned_base = states_.find(code.definition->base);
        if (descendant.depth > 1 && scanned_base == states_.end()) {
            leave_out(code, "so is its base");
            return;
        }
        if (enginelog::legal_name(name) != name || name.empty() ||
            !lower_names_.insert(ascii_lower(name)).second) {
            leave_out(code, "a scenario cannot have this name, or tell it from another class's");
            return;
        }
        const SourceLine source = source_of(code.definition);
        const ClassState& base = descendant.depth > 1 ? scanned_base->second : *descendant.root;
        ClassBuilder builder(base, std::string(name), source);
        if (base.has_unknown_base && !base.is_scanned) {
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
        read_class(code, lookup_, builder);
        scanned_[name] = builder.finish();
        if (builder.state().objects.front().can_ever_tick) {
            for (auto above = name; states_.contains(above = base_of(above));) {
                has_ticking_subclass_.insert(above);
            }
        }
        states_[name] = std::move(builder.state());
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
            for (const OwnerEdge& edge : component.type->owner_edges) {
                const auto is_sibling = [&](const ObjectState& other) {
                    return other.name == edge.prerequisite.sibling && !other.is_removed;
                };
                if (edge.dependant.is_this() &&
                    edge.prerequisite.kind == ObjectRef::Kind::Sibling &&
                    std::none_of(actor.objects.begin() + 1, actor.objects.end(), is_sibling)) {
                    drop_edge(component.type->name, edge, actor.name);
                }
            }
        }
    }

    void drop_edge(std::string_view type, const OwnerEdge& edge, std::string_view actor) {
        const std::string reference = fmt::format("self.{}", edge.prerequisite.sibling);
        for (; scanned_.contains(type); type = base_of(type)) {
            ScannedClass& scanned = scanned_.at(type);
            if (std::erase_if(scanned.self.depends_on,
                              [&](const StatedValue& one) { return one.text == reference; }) > 0) {
                scanned.notes.push_back(
                    {edge.source, NoteKind::Unresolved,
                     fmt::format(
                         "it waits for its owner's {}, but {} has no component of that name",
                         edge.prerequisite.sibling, actor)});
            }
        }
    }

    void warn_if_it_never_ticks(std::string_view name, const ClassState& state) {
        const InFile<ClassDefinition> definition = index_.classes().at(name).definition;
        const std::uint32_t line =
            state.is_component ? definition->tick_component_line : definition->tick_line;
        const ObjectState& self = state.objects.front();
        if (line == 0 || self.can_ever_tick || definition->is_tickable_object ||
            (definition->is_abstract && has_ticking_subclass_.contains(name))) {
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
        scanned_.at(name).notes.push_back(std::move(note));
    }

    std::vector<Note> notes_on_other_code() {
        ClassBuilder builder(*engine_.find("AActor"), "", {});
        note_code(index_.rest().functions, index_.rest(), lookup_, builder);
        for (const auto& [name, code] : index_.classes()) {
            if (!states_.contains(name)) {
                note_code(code.functions, code, lookup_, builder);
            }
        }
        for (const CppFile& file : files_) {
            for (const ClassDefinition& definition : file.editor_only_classes) {
                if (states_.contains(definition.base) || engine_.find(definition.base) != nullptr ||
                    stand_in_for_base(definition) != nullptr) {
                    builder.note(NoteKind::EditorOnly, {file.path, definition.line},
                                 fmt::format("the class {}", definition.name));
                }
            }
        }
        std::vector<Note> notes = builder.finish().notes;
        notes.insert(notes.end(), other_notes_.begin(), other_notes_.end());
        return notes;
    }

    std::span<const CppFile> files_;
    ProjectIndex index_;
    EngineClasses engine_;
    ProjectLookup lookup_;
    std::map<std::string_view, ClassState> states_;
    std::map<std::string_view, ScannedClass> scanned_;
    std::set<std::string> lower_names_ = engine_.lower_names();
    std::set<std::string_view> has_ticking_subclass_;
    std::vector<Note> other_notes_;
};

}  // namespace

ScannedProject scan_project(std::vector<CppFile> files) {
    std::ranges::sort(files, {}, &CppFile::path);
    return ProjectScanner(files).scan();
}

}  // namespace ticksim::scan
