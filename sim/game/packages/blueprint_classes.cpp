// Makes a class of each Blueprint, on top of its parent in the C++ or in another package.
#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/game/cpp/engine_api.hpp"

namespace ticksim::scan {
namespace {

bool is_for_actors(Setting setting) {
    return setting == Setting::LifeSpan || setting == Setting::TimeDilation;
}

class BlueprintLinker {
public:
    BlueprintLinker(std::span<const Blueprint> blueprints, ProjectClasses& classes)
        : blueprints_(blueprints), classes_(classes) {}

    void add_classes() {
        for (const Blueprint& blueprint : blueprints_) {
            if (!blueprint.problem.empty()) {
                warn(blueprint, "this package is left out: " + blueprint.problem);
                continue;
            }
            for (const std::string& name : names_for_blueprint(blueprint.path())) {
                by_lower_name_[ascii_lower(name)].push_back(&blueprint);
            }
        }
        // Components come first, since an actor needs their classes, and each after its parent.
        std::vector<Descendant> descendants;
        for (const Blueprint& blueprint : blueprints_) {
            if (const Descendant found = trace_parents(blueprint); found.root != nullptr) {
                descendants.push_back(found);
            } else if (blueprint.has_tick_event) {
                classes_.other_notes.push_back(
                    {{blueprint.file},
                     NoteKind::Unresolved,
                     fmt::format("{} ticks, but is no actor or component", blueprint.name)});
            }
        }
        std::ranges::stable_sort(descendants, {}, [](const Descendant& one) {
            return std::pair(!one.root->is_component, one.depth);
        });
        for (const Descendant& descendant : descendants) {
            add_class(*descendant.blueprint, *descendant.root);
        }
    }

private:
    struct Descendant {
        const Blueprint* blueprint = nullptr;
        const ClassState* root = nullptr;  // The C++ class or stand-in that its parents lead to.
        std::size_t depth = 0;
    };

    void warn(const Blueprint& blueprint, std::string text) {
        classes_.other_notes.push_back({{blueprint.file}, NoteKind::Warning, std::move(text)});
    }

    // By as much of its path as fits, since a folder may have been scanned outside its project.
    const Blueprint* find_blueprint(const ClassPath& path, const Blueprint* child = nullptr) const {
        if (path.is_cpp() || path.package.starts_with("/Engine/")) {
            return nullptr;
        }
        for (const std::string& name : names_for_blueprint(path.package)) {
            const auto found = by_lower_name_.find(ascii_lower(name));
            if (found != by_lower_name_.end()) {
                const auto other = std::ranges::find_if(
                    found->second, [&](const Blueprint* one) { return one != child; });
                if (other != found->second.end()) {
                    return *other;
                }
            }
        }
        return nullptr;
    }

    const ClassState* find_class(const ClassPath& path, bool is_component) {
        const auto made = states_.find(find_blueprint(path));
        const ClassState* found = made != states_.end() ? made->second : nullptr;
        if (path.is_cpp()) {
            found = classes_.find((is_component ? "U" : "A") + path.name);
        }
        return found != nullptr && found->is_component == is_component ? found : nullptr;
    }

    // Without a root if it is no actor or component.
    Descendant trace_parents(const Blueprint& blueprint) {
        const Blueprint* top = &blueprint;
        std::size_t depth = 1;
        for (; find_blueprint(top->parent, top) != nullptr; ++depth) {
            if (depth == kMostScannedDepth) {
                warn(blueprint, blueprint.name + " is left out: its parents form a ring");
                return {};
            }
            top = find_blueprint(top->parent, top);
        }
        const ClassState* root = find_class(top->parent, !top->has_construction_script);
        root = root != nullptr ? root : find_class(top->parent, false);
        if (root == nullptr && top->has_construction_script) {
            root = &classes_.engine.unknown_actor();
        } else if (root == nullptr && top->parent.name.find("Component") != npos) {
            root = &classes_.engine.unknown_component();
        }
        return {&blueprint, root, depth};
    }

    // Its asset's name, with as many folders as tell it from every other class.
    std::string take_name(const Blueprint& blueprint) {
        const std::vector<std::string> names = names_for_blueprint(blueprint.path());
        for (auto name = names.rbegin(); name != names.rend(); ++name) {
            const std::string lower = ascii_lower(*name);
            if ((by_lower_name_.at(lower).size() == 1 || name + 1 == names.rend()) &&
                classes_.lower_names.insert(lower).second) {
                return *name;
            }
        }
        return {};
    }

    void add_class(const Blueprint& blueprint, const ClassState& root) {
        const Blueprint* parent = find_blueprint(blueprint.parent, &blueprint);
        const ClassState* base = states_.contains(parent) ? states_.at(parent) : &root;
        const std::string name = take_name(blueprint);
        if (name.empty() || base->depth >= kMostScannedDepth ||
            (parent != nullptr && !states_.contains(parent))) {
            warn(blueprint, fmt::format("{} is left out: {}", blueprint.name,
                                        name.empty() ? "another Blueprint has the same path"
                                                     : "it has too many parents, or lacks one"));
            return;
        }
        source_ = {blueprint.file};
        ClassBuilder builder(*base, name, source_);
        note_if_unknown(blueprint.parent, *base, builder);
        apply(blueprint.settings, 0, builder);
        if (blueprint.has_tick_event) {  // The Blueprint compiler does this.
            builder.set(0, Setting::CanEverTick, {"true", source_});
        }
        for (const BlueprintComponent& component : blueprint.components) {
            if (!base->is_component) {
                add_or_change(component, builder);
            }
        }
        for (const std::string& text : blueprint.unresolved) {
            builder.note(NoteKind::Unresolved, source_, text);
        }
        classes_.add(builder);
        states_[&blueprint] = classes_.find(name);
    }

    void note_if_unknown(const ClassPath& path, const ClassState& taken, ClassBuilder& builder) {
        if (taken.has_unknown_base && !taken.is_scanned()) {
            builder.note(NoteKind::Assumed, source_,
                         fmt::format("{}.{} is neither scanned nor built in, so it is taken for {}",
                                     path.package, path.name, taken.name));
        }
    }

    // The editor saves some values that are the same as the parent's.
    void apply(const SettingValues& settings, std::size_t object, ClassBuilder& builder) {
        const bool is_actor = object == 0 && !builder.state().is_component;
        for (const auto& [setting, text] : settings) {
            const bool fits =
                setting == Setting::TickBeforeOwner
                    ? builder.state().objects[object].is_movement
                    : !parent_key_of(setting).empty() || is_for_actors(setting) == is_actor;
            if (fits && builder.value_of(object, setting) != text) {
                builder.set(object, setting, {text, source_});
            }
        }
    }

    std::size_t add(const BlueprintComponent& component, const ClassState* type,
                    ClassBuilder& builder) {
        const ClassState& taken = type != nullptr ? *type : classes_.engine.unknown_component();
        note_if_unknown(component.type, taken, builder);
        return builder.add_component(component.name, component.name, taken, source_);
    }

    // A parent that was not scanned may have made it. Otherwise it is the editor's, or is gone.
    std::optional<std::size_t> find_inherited(const BlueprintComponent& component,
                                              const ClassState* type, ClassBuilder& builder) {
        const std::optional<std::size_t> object = builder.find_subobject(component.name);
        if (!object) {
            const bool ticks = type != nullptr && type->objects.front().can_ever_tick;
            return ticks && builder.state().has_unknown_base
                       ? std::optional(add(component, type, builder))
                       : std::nullopt;
        }
        const ObjectState& old = builder.state().objects[*object];
        if (old.is_removed) {
            return std::nullopt;
        }
        if (type != nullptr && type->is_scanned() && type != old.type &&
            (old.type == nullptr ? type->objects.front().is_movement == old.is_movement
                                 : type->extends(*old.type))) {
            builder.replace_class(*object, *type, source_);
        }
        return object;
    }

    void add_or_change(const BlueprintComponent& component, ClassBuilder& builder) {
        const ClassState* type = find_class(component.type, true);
        const bool is_inherited = component.origin == BlueprintComponent::Origin::Inherited;
        const ObjectRef root = builder.root();
        if (component.name == "DefaultSceneRoot" && !is_inherited &&
            root.kind != ObjectRef::Kind::Null) {
            return;  // It stands in only where there is no other root.
        }
        const std::optional<std::size_t> object =
            is_inherited ? find_inherited(component, type, builder) : add(component, type, builder);
        if (!object) {
            return;
        }
        apply(component.settings, *object, builder);
        std::optional<std::size_t> parent = builder.find_subobject(component.parent);
        if (!is_inherited && type != nullptr && type->engine_class->is_a("SceneComponent")) {
            if (root.kind == ObjectRef::Kind::Null) {
                builder.state().members[kRoot] = {ObjectRef::Kind::Own, *object};
            } else if (root.kind == ObjectRef::Kind::Own && !parent &&
                       (component.parent.empty() || component.parent == "DefaultSceneRoot")) {
                parent = root.index;
            }
        }
        if (parent && parent != object) {
            apply({{Setting::AttachTo, builder.state().objects[*parent].name}}, *object, builder);
        }
        if (component.simulates_physics && type != nullptr &&
            type->engine_class->is_a("SkeletalMeshComponent")) {
            builder.note(NoteKind::Unresolved, source_, component.name + " simulates physics");
        }
    }

    std::span<const Blueprint> blueprints_;
    ProjectClasses& classes_;
    std::map<std::string, std::vector<const Blueprint*>> by_lower_name_;  // By each of its names.
    std::map<const Blueprint*, const ClassState*> states_;
    SourceLine source_;  // Of the one that is being added.
};

}  // namespace

void add_blueprint_classes(std::span<const Blueprint> blueprints, ProjectClasses& classes) {
    BlueprintLinker(blueprints, classes).add_classes();
}

}  // namespace ticksim::scan
