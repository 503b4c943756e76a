#include "sim/game/packages/level.hpp"

#include <algorithm>
#include <set>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/game/logs/character_components.hpp"
#include "sim/game/logs/engine_name.hpp"
#include "sim/game/packages/blueprint.hpp"
#include "sim/load/classes/builtin_classes.hpp"

namespace ticksim::scan {
namespace {

// A level also holds objects that are no actors, such as its geometry and its folders.
std::optional<PlacedActor> read_placed_actor(Package& package, PackageIndex object,
                                             bool level_script_ticks) {
    const Properties saved = package.properties_of(object);
    const PackageIndex type = package.class_of(object);
    const bool is_level_script = type > PackageIndex::None;
    PlacedActor actor{package.name_of(object), saved.get<std::string>("ActorLabel"),
                      package.path_of(is_level_script ? package.super_of(type) : type),
                      settings_in(saved, ""),
                      package.name_of(saved.get<PackageIndex>("RootComponent"))};
    if (is_level_script && level_script_ticks) {
        actor.settings[Setting::CanEverTick] = "true";
    }
    const bool is_actor = !actor.label.empty() || !actor.root.empty() || is_level_script ||
                          saved.values.contains("ActorGuid") || !actor.type.is_cpp() ||
                          actor.type.name.ends_with("Settings");
    return is_actor && !saved.get<bool>("bIsEditorOnlyActor") ? std::optional(actor) : std::nullopt;
}

void read_placed_component(Package& package, PackageIndex object, PlacedActor& actor) {
    const Properties saved = package.properties_of(object);
    const auto method = saved.get<std::string>("CreationMethod");
    const auto parent = saved.get<PackageIndex>("AttachParent");
    const ClassPath type = package.path_of(package.class_of(object));
    if (!saved.get<bool>("bIsEditorOnly")) {
        actor.components.push_back(
            {package.name_of(object), type, settings_in(saved, type.name),
             method.ends_with("Instance") || method.ends_with("UserConstructionScript"),
             package.name_of(package.outer_of(parent)), package.name_of(parent)});
    }
}

// Learns from the loader what each class comes to, and writes what each actor changes of that.
class LevelImporter {
public:
    LevelImporter(const Level& level, const std::vector<std::string>& includes,
                  const LoadOptions& options)
        : level_(level), options_(options) {
        std::vector<std::string> paths(includes.size());
        std::ranges::transform(includes, paths.begin(), yaml_scalar);
        start_ = fmt::format("# Imported by 'ticksim import' from the level {}.\n{}duration: 1s\n",
                             printable(level.name),
                             paths.empty() ? "" : "include: [" + listed(paths, npos) + "]\n");
    }

    ImportedLevel import() {
        // First the names of the classes, then each actor as its class makes it, then the changes.
        ImportedLevel result{.loaded = load_scenario(start_, options_)};
        if (result.loaded.is_valid) {
            for (const std::string& name : result.loaded.class_names) {
                classes_[ascii_lower(name)] = name;
            }
            result.loaded = load_scenario(start_ + unchanged_actors(), options_);
        }
        if (result.loaded.is_valid) {
            result.scenario = start_ + changed_actors(result.loaded.scenario);
            result.summary = summary();
            result.loaded = load_scenario(result.scenario, options_);
        }
        return result;
    }

private:
    struct Actor {
        const PlacedActor* placed = nullptr;
        std::string class_name;
        std::map<std::string, std::string> added;  // The classes of components, by their names.
        ActorId model{};                           // An unchanged actor like it.

        std::string name;                         // Empty if it is left out.
        std::map<std::string, ObjectId> ticking;  // The model's, by object name in lower case.
    };

    // Empty if it is not known.
    std::string class_for(const ClassPath& path, bool is_component) const {
        std::vector<std::string> names{(is_component ? "U" : "A") + path.name};
        if (!path.is_cpp()) {
            names = names_for_blueprint(path.package.starts_with("/Engine/") ? "" : path.package);
        }
        for (const std::string& name : names) {
            if (const auto found = classes_.find(ascii_lower(name)); found != classes_.end()) {
                return found->second;
            }
        }
        const BuiltinClass* builtin = path.is_cpp() ? find_builtin_class(path.name) : nullptr;
        return builtin != nullptr && builtin->is_component == is_component ? builtin->name : "";
    }

    // One for each class, with each set of added components.
    std::string unchanged_actors() {
        std::map<std::string, ActorId> models;
        std::string text = "actors:\n";
        for (const PlacedActor& placed : level_.actors) {
            Actor actor{&placed, class_for(placed.type, false)};
            if (actor.class_name.empty()) {
                ++unknown_actors_[placed.type.name];
                continue;
            }
            std::vector<std::string> components;
            for (const PlacedComponent& component : placed.components) {
                const std::string type = component.is_added ? class_for(component.type, true) : "";
                // The mark keeps it from replacing a component of the class's that has its name.
                const std::string name = enginelog::legal_name(component.name) + kAddedMark;
                if (!type.empty() && actor.added.emplace(ascii_lower(name), type).second) {
                    components.push_back(fmt::format("{{name: {}, class: {}}}", yaml_scalar(name),
                                                     yaml_scalar(type)));
                } else if (component.is_added) {
                    ++unknown_components_[component.type.name];
                }
            }
            const std::string keys =
                fmt::format("class: {}, components: [{}]", yaml_scalar(actor.class_name),
                            listed(components, npos));
            const auto [model, is_new] = models.try_emplace(keys, id_at<ActorId>(models.size()));
            text += is_new ? fmt::format("  - {{name: A{}, {}}}\n", models.size(), keys) : "";
            actor.model = model->second;
            actors_.push_back(std::move(actor));
        }
        return models.empty() ? "" : text;
    }

    static std::string name_in_actor(const Scenario& models, ObjectId component) {
        return models.names[component].substr(models.names[component].find('.') + 1);
    }

    static std::optional<ObjectId> find_component(const Scenario& models, const Actor& actor,
                                                  const PlacedComponent& placed) {
        const std::string wanted =
            ascii_lower(enginelog::legal_name(placed.name) + (placed.is_added ? kAddedMark : ""));
        for (const ObjectId id : models.actors[actor.model].ticks) {
            const ObjectDeclaration& declared = models.ticks[id];
            if (declared.kind != ObjectKind::Component) {
                continue;
            }
            std::string name = declared.object_name ? models.object_names[*declared.object_name]
                                                    : name_in_actor(models, id);
            for (const CharacterComponent& own : kCharacterComponents) {
                name = name == own.name && placed.name == own.object_name ? placed.name : name;
            }
            if (ascii_lower(name) == wanted) {
                return id;
            }
        }
        return std::nullopt;
    }

    static bool can_tick(const Scenario& models, ObjectId id, const SettingValues& settings) {
        const auto changed = settings.find(Setting::CanEverTick);
        return changed != settings.end() ? changed->second == "true"
                                         : models.ticks[id].could_tick();
    }

    // What differs from the model. Any setting under `tick` would turn on a tick that is off.
    static SettingValues changes_to(const Scenario& models, ObjectId id, SettingValues settings) {
        const ObjectDeclaration& declared = models.ticks[id];
        const bool ticks = can_tick(models, id, settings);
        const SettingValues usual = values_of(models, id);
        std::erase_if(settings, [&](const auto& entry) {
            const auto& [setting, text] = entry;
            const bool is_of_actor =
                setting == Setting::LifeSpan || setting == Setting::TimeDilation;
            const bool fits = parent_key_of(setting).empty()
                                  ? is_of_actor == (declared.kind == ObjectKind::Actor)
                                  : ticks || setting == Setting::CanEverTick;
            return !fits || usual.at(setting) == text ||
                   (setting == Setting::TickBeforeOwner && !is_movement(declared.component_kind));
        });
        return settings;
    }

    void name_if_it_ticks(const Scenario& models, Actor& actor, enginelog::RepeatNumbers& names) {
        const PlacedActor& placed = *actor.placed;
        const IdRange<ObjectId> parts = models.actors[actor.model].ticks;
        std::map<ObjectId, bool> ticks{
            {parts.first, can_tick(models, parts.first, placed.settings)}};
        for (const PlacedComponent& component : placed.components) {
            const std::optional<ObjectId> id = find_component(models, actor, component);
            if (id && (ticks[*id] = can_tick(models, *id, component.settings))) {
                actor.ticking[ascii_lower(component.name)] = *id;
            }
        }
        for (const ObjectId id : parts) {
            if (ticks.contains(id) ? ticks[id] : models.ticks[id].could_tick()) {
                actor.name =
                    enginelog::legal_name(placed.label.empty() ? placed.name : placed.label);
                names.make_distinct(actor.name);
                kept_[placed.name] = &actor;
                return;
            }
        }
        ++never_ticking_;
    }

    // An added component drops its mark, unless its class has one of the same name.
    static std::string final_name(const Scenario& models, const Actor& actor, ObjectId id) {
        std::string name = name_in_actor(models, id);
        std::string plain = name.substr(0, name.rfind(kAddedMark));
        const IdRange<ObjectId> parts = models.actors[actor.model].ticks;
        const std::string taken = ascii_lower(models.names[parts.first] + "." + plain);
        for (const ObjectId other : parts) {
            if (ascii_lower(models.names[other]) == taken) {
                return name;
            }
        }
        return plain;
    }

    // As `attach_to` names it. Empty if it cannot tick, since nothing then waits for it.
    std::string ticking_component(const Scenario& models, const Actor& from,
                                  const std::string& owner, const std::string& name) const {
        const auto actor = kept_.find(owner);
        if (actor == kept_.end() || !actor->second->ticking.contains(ascii_lower(name))) {
            return {};
        }
        return (actor->second == &from ? "" : actor->second->name + ".") +
               final_name(models, *actor->second, actor->second->ticking.at(ascii_lower(name)));
    }

    std::string changed_component(const Scenario& models, const Actor& actor,
                                  const PlacedComponent& placed, ObjectId id) const {
        SettingValues changes = changes_to(models, id, placed.settings);
        const std::string name = final_name(models, actor, id);
        const bool ticks = can_tick(models, id, placed.settings);
        if (placed.is_added && !ticks) {
            return {};
        }
        const std::string parent =
            ticking_component(models, actor, placed.parent_actor, placed.parent);
        if (ticks && !parent.empty() && parent != name &&
            parent != values_of(models, id)[Setting::AttachTo]) {
            changes[Setting::AttachTo] = parent;
        }
        if (placed.is_added) {
            changes[Setting::Class] = actor.added.at(ascii_lower(name_in_actor(models, id)));
            const std::string root =
                ticking_component(models, actor, actor.placed->name, actor.placed->root);
            if (is_movement(models.ticks[id].component_kind) && !root.empty() && root != name) {
                changes[Setting::Moves] = root;
            }
        }
        return changes.empty() ? ""
                               : fmt::format("      - {{name: {}, {}}}\n", yaml_scalar(name),
                                             listed(as_yaml_entries(changes), npos));
    }

    std::string changed_actors(const Scenario& models) {
        enginelog::RepeatNumbers names;
        for (Actor& actor : actors_) {
            name_if_it_ticks(models, actor, names);
        }
        std::string text = never_ticking_ == actors_.size() ? "actors: []\n" : "actors:\n";
        for (const Actor& actor : actors_) {
            if (actor.name.empty()) {
                continue;
            }
            SettingValues changes =
                changes_to(models, models.actors[actor.model].ticks.first, actor.placed->settings);
            changes[Setting::Class] = actor.class_name;
            std::string components;
            std::set<ObjectId> written;
            for (const PlacedComponent& placed : actor.placed->components) {
                const std::optional<ObjectId> id = find_component(models, actor, placed);
                if (id && written.insert(*id).second) {
                    components += changed_component(models, actor, placed, *id);
                }
            }
            text += fmt::format("  - name: {}\n", yaml_scalar(actor.name));
            for (const std::string& entry : as_yaml_entries(changes)) {
                text += fmt::format("    {}\n", entry);
            }
            text += components.empty() ? "" : "    components:\n" + components;
        }
        return text;
    }

    static std::string of_unknown_classes(const std::map<std::string, std::size_t>& counts) {
        std::size_t total = 0;
        std::vector<std::string> names;
        for (const auto& [name, count] : counts) {
            total += count;
            names.push_back(printable(name));
        }
        return fmt::format("{} of unknown classes{}", total,
                           names.empty() ? "" : " (" + listed(names) + ")");
    }

    std::string summary() const {
        return fmt::format(
            "{}; left out {} that can never tick, {} and {}{}",
            counted(actors_.size() - never_ticking_, "actor"), never_ticking_,
            of_unknown_classes(unknown_actors_), counted(level_.sublevels, "streamed sublevel"),
            unknown_components_.empty()
                ? ""
                : "; and of added components, " + of_unknown_classes(unknown_components_));
    }

    static constexpr const char* kAddedMark = "~2";

    const Level& level_;
    const LoadOptions& options_;
    std::string start_;
    std::map<std::string, std::string> classes_;  // By name in lower case.
    std::vector<Actor> actors_;                   // Those of known classes.
    std::map<std::string, const Actor*> kept_;    // By object name.
    std::size_t never_ticking_ = 0;
    std::map<std::string, std::size_t> unknown_actors_;
    std::map<std::string, std::size_t> unknown_components_;
};

}  // namespace

void read_level(std::istream& bytes, Level& level) {
    Package package(bytes);
    bool level_script_ticks = false;
    for (const PackageIndex object : package.exports()) {
        const std::string type = package.class_name_of(object);
        if (type == "World" && level.name.empty()) {
            level.name = package.name_of(object);
        }
        level_script_ticks |= type == "Function" && package.name_of(object) == "ReceiveTick";
        const bool is_streamed = type.starts_with("LevelStreaming") && !type.ends_with("Volume");
        level.sublevels += is_streamed ? 1 : 0;
    }
    if (level.name.empty()) {
        throw PackageError("it holds no level");
    }
    std::map<PackageIndex, std::size_t> actors;  // Each with its place in `level.actors`.
    for (const PackageIndex object : package.exports()) {
        const PackageIndex outer = package.outer_of(object);
        // The folder of one level's actors may hold that of another level's.
        if (package.name_of(outer) != "PersistentLevel" ||
            ascii_lower(package.name_of(package.outer_of(outer))) != ascii_lower(level.name)) {
            continue;
        }
        if (package.class_name_of(object) == "LevelInstance") {
            ++level.sublevels;
        } else if (auto actor = read_placed_actor(package, object, level_script_ticks)) {
            actors[object] = level.actors.size();
            level.actors.push_back(std::move(*actor));
        }
    }
    for (const PackageIndex object : package.exports()) {
        if (const auto actor = actors.find(package.outer_of(object)); actor != actors.end()) {
            read_placed_component(package, object, level.actors[actor->second]);
        }
    }
}

ImportedLevel import_level(const Level& level, const std::vector<std::string>& includes,
                           const LoadOptions& options) {
    return LevelImporter(level, includes, options).import();
}

}  // namespace ticksim::scan
