#include "sim/game/packages/blueprint.hpp"

#include <algorithm>
#include <set>

#include "sim/base/text.hpp"
#include "sim/game/logs/engine_name.hpp"

namespace ticksim::scan {
namespace {

using Origin = BlueprintComponent::Origin;

constexpr std::string_view kTemplateSuffix = "_GEN_VARIABLE";

std::string without_suffix(std::string name, std::string_view suffix) {
    name.resize(name.size() - (name.ends_with(suffix) ? suffix.size() : 0));
    return name;
}

// Whether a node that calls this function may change when something runs.
bool bears_on_ticks(std::string_view function) {
    function.remove_prefix(function.starts_with("K2_") ? 3 : 0);
    const auto has_word = [&](std::string_view word) {
        const std::size_t at = function.find(word);
        const std::string_view rest = at == npos ? "" : function.substr(at + word.size());
        return at != npos && (rest.empty() || rest[0] < 'a' || rest.starts_with("able"));
    };
    const bool only_asks = function.starts_with("Get") || function.starts_with("Is") ||
                           function.starts_with("TimerExists") || function == "ReceiveTick";
    return !only_asks &&
           std::ranges::any_of(
               Words<10>{"Tick", "Timer", "Delay", "TimeDilation", "SetLifeSpan", "SimulatePhysics",
                         "LeaderPose", "MasterPose", "AddComponent", "SetUpdatedComponent"},
               has_word);
}

class BlueprintReader {
public:
    BlueprintReader(Package& package, PackageIndex generated_class, Blueprint& blueprint)
        : package_(package), class_(generated_class), blueprint_(blueprint) {}

    void read() {
        const std::string name = package_.name_of(class_);
        blueprint_.name = without_suffix(name, "_C");
        blueprint_.parent = package_.path_of(package_.super_of(class_));
        std::map<std::string, std::size_t> calls;
        for (const PackageIndex object : package_.exports()) {
            const std::string type = package_.class_name_of(object);
            const PackageIndex outer = package_.outer_of(object);
            if (package_.class_of(object) == class_ && outer == PackageIndex::None) {
                blueprint_.settings = settings_in(package_.properties_of(object), name);
            } else if (package_.class_of(outer) == class_ ||
                       (outer == class_ && package_.name_of(object).ends_with(kTemplateSuffix))) {
                changed_.insert(object);
            } else if (type == "Function" && outer == class_) {
                blueprint_.has_tick_event |= package_.name_of(object) == "ReceiveTick";
            } else if (type == "SimpleConstructionScript") {
                read_construction_script(object);
            } else if (type == "TimelineTemplate") {
                read_timeline(object);
            } else if (type.starts_with("K2Node_")) {
                ++calls[package_.properties_of(object).get<std::string>(
                    "FunctionReference.MemberName")];
            } else if (type == "SCS_Node") {
                own_templates_.insert(
                    package_.properties_of(object).get<PackageIndex>("ComponentTemplate"));
            }
        }
        for (const PackageIndex object : changed_) {
            if (!own_templates_.contains(object)) {
                add_component(Origin::Inherited, object,
                              without_suffix(package_.name_of(object), kTemplateSuffix), "");
            }
        }
        std::ranges::stable_sort(blueprint_.components, {}, &BlueprintComponent::origin);
        for (const auto& [function, nodes] : calls) {
            if (bears_on_ticks(function)) {
                blueprint_.unresolved.push_back(
                    fmt::format("{} in {}", function, counted(nodes, "node")));
            }
        }
    }

private:
    void add_component(Origin origin, PackageIndex object, std::string name, std::string parent) {
        const Properties saved = package_.properties_of(object);
        if (saved.get<bool>("bIsEditorOnly")) {
            return;
        }
        if (saved.get<PackageIndex>("ChildActorClass") != PackageIndex::None) {
            blueprint_.unresolved.push_back(
                fmt::format("{} spawns a child actor, of the class {}", name,
                            package_.name_of(saved.get<PackageIndex>("ChildActorClass"))));
        }
        const ClassPath type = package_.path_of(package_.class_of(object));
        blueprint_.components.push_back(
            {origin, std::move(name), type, settings_in(saved, type.name),
             origin == Origin::Added ? std::move(parent)
                                     : package_.name_of(saved.get<PackageIndex>("AttachParent")),
             saved.get<bool>("BodyInstance.bSimulatePhysics")});
    }

    // A node that is not reached from the roots, such as an unused DefaultSceneRoot, makes nothing.
    void read_construction_script(PackageIndex script) {
        using Nodes = std::vector<PackageIndex>;
        blueprint_.has_construction_script = true;
        std::vector<std::pair<PackageIndex, std::string>> pending;  // Each with its parent.
        const auto add_nodes = [&](const Nodes& nodes, const std::string& parent) {
            for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
                if (reached_.insert(*node).second) {
                    pending.emplace_back(*node, parent);
                }
            }
        };
        add_nodes(package_.properties_of(script).get<Nodes>("RootNodes"), "");
        while (!pending.empty()) {
            const auto [index, parent] = pending.back();
            pending.pop_back();
            const Properties node = package_.properties_of(index);
            // Early engines call it VariableName.
            const std::string name = enginelog::legal_name(node.get<std::string>(
                node.values.contains("VariableName") ? "VariableName" : "InternalVariableName"));
            if (const auto made = node.get<PackageIndex>("ComponentTemplate");
                made != PackageIndex::None) {
                add_component(Origin::Added, made, name,
                              parent.empty()
                                  ? node.get<std::string>("ParentComponentOrVariableName")
                                  : parent);
            }
            add_nodes(node.get<Nodes>("ChildNodes"), name);
        }
    }

    void read_timeline(PackageIndex timeline) {
        const Properties saved = package_.properties_of(timeline);
        BlueprintComponent component{Origin::Timeline,
                                     saved.get<std::string>("VariableName"),
                                     {"/Script/Engine", "TimelineComponent"},
                                     settings_in(saved, "TimelineTemplate")};
        if (component.name.empty()) {
            component.name = without_suffix(package_.name_of(timeline), "_Template");
        }
        component.settings.try_emplace(Setting::Length, "5");  // The engine's default.
        if (saved.get<std::string>("LengthMode").ends_with("TL_LastKeyFrame")) {
            blueprint_.unresolved.push_back(
                fmt::format("{} ends at its last keyframe, and not at its length", component.name));
        }
        if (component.settings[Setting::Length] == "0") {
            blueprint_.unresolved.push_back(fmt::format("{} has no length", component.name));
            component.settings.clear();
        }
        blueprint_.components.push_back(std::move(component));
    }

    Package& package_;
    PackageIndex class_;
    Blueprint& blueprint_;
    std::set<PackageIndex> changed_;  // The default object's components, and component templates.
    std::set<PackageIndex> own_templates_;
    std::set<PackageIndex> reached_;
};

}  // namespace

std::optional<Blueprint> read_blueprint(std::istream& bytes, const std::string& file) {
    try {
        Package package(bytes);
        for (const PackageIndex object : package.exports()) {
            // Early engines also save the skeleton of the class.
            if (package.class_name_of(object) == "BlueprintGeneratedClass" &&
                !package.name_of(object).starts_with("SKEL_")) {
                Blueprint blueprint{file};
                BlueprintReader(package, object, blueprint).read();
                return blueprint;
            }
        }
        return std::nullopt;
    } catch (const PackageError& error) {
        return Blueprint{file, error.what()};
    }
}

std::vector<std::string> names_for_blueprint(std::string_view path) {
    std::vector<std::string> names;
    for (std::size_t slash = path.find('/'); slash != npos; slash = path.find('/', slash + 1)) {
        names.push_back(enginelog::legal_name(path.substr(slash + 1)));
    }
    return names;
}

}  // namespace ticksim::scan
