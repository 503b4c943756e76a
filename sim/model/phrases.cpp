#include "sim/model/phrases.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "sim/base/pattern.hpp"
#include "sim/base/text.hpp"

namespace ticksim {
namespace {

struct ValuePhrase {
    std::string operator()(std::monostate /*none*/) const { return {}; }
    std::string operator()(bool value) const { return fmt::format(" to {}", true_or_false(value)); }
    std::string operator()(Seconds value) const { return fmt::format(" to {}", value); }
    std::string operator()(Dilation value) const { return fmt::format(" to {}", value); }
    std::string operator()(TickGroup value) const { return fmt::format(" to {}", word_for(value)); }
};

std::string_view preposition_for(Action action) {
    if (action == Action::Attach) {
        return "to";
    }
    return action == Action::Possess ? "with" : "on";
}

}  // namespace

std::string describe(const EventRecord& event, const Names& names) {
    std::string text(word_for(event.action));
    if (event.target) {
        text += fmt::format(" {}", name_of_target(event, names));
    }
    if (event.depends_on) {
        text += fmt::format(" {} {}", preposition_for(event.action), names[*event.depends_on]);
    }
    text += std::visit(ValuePhrase{}, event.value);
    if (event.reverse) {
        text += " in reverse";
    }
    if (event.restart) {
        text += " with restart";
    }
    if (event.count > 0) {
        text += fmt::format(" ({})", event.count);
    }
    if (event.ignored) {
        text += fmt::format(" (ignored: {})", word_for(*event.ignored));
    }
    return text;
}

std::string name_of_target(const EventRecord& event, const Names& names) {
    const std::string& name = names[*event.target];
    return event.target_number ? with_number(name, '*', std::to_string(*event.target_number))
                               : name;
}

std::string name_of_trigger(const EventRecord& event, const Names& names) {
    return fmt::format("{}{}", names[*event.by], word_for(event.trigger));
}

std::string describe_origin(const Scenario& scenario, ObjectId dependant, const Edge& edge) {
    std::string line = scenario.source.describe_line(edge.place);
    const std::string& prerequisite = scenario.names[edge.prerequisite];
    switch (edge.cause) {
        case EdgeCause::Declared:
            break;
        case EdgeCause::Event:
            return fmt::format("added by the event on {}", line);
        case EdgeCause::Attachment:
            return fmt::format("because {} is attached to it, {}", scenario.names[dependant], line);
        case EdgeCause::Movement:
            return fmt::format("because {} is a movement component, {}", prerequisite, line);
        case EdgeCause::Moved:
            return fmt::format("because {} moves it, {}", prerequisite, line);
        case EdgeCause::CharacterMovement:
            return fmt::format("because a skeletal mesh follows its character movement, {}", line);
        case EdgeCause::Controller:
            return fmt::format("because {} is the controller, {}", prerequisite, line);
        case EdgeCause::Base:
            return fmt::format("because a character follows the base that it stands on, {}", line);
        case EdgeCause::EngineTick:
            return fmt::format("because the engine's own ticks do, {}", line);
    }
    return line;
}

Diagnostic describe_dropped(const Scenario& scenario, ObjectId dependant, const Edge& edge) {
    const std::string& idle =
        scenario.names[scenario.ticks[dependant].settings.can_ever_tick ? edge.prerequisite
                                                                        : dependant];
    return {Severity::Warning, edge.place,
            fmt::format("the dependency of {} on {} is dropped, because {} can never tick",
                        scenario.names[dependant], scenario.names[edge.prerequisite], idle),
            fmt::format("give {} 'tick: true', or remove the dependency", idle)};
}

namespace {

std::vector<InstanceId> as_set(std::vector<InstanceId> ids) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

std::string dotted_version(EngineVersion version) {
    return fmt::format("{}.{}", version.major_number, version.minor_number);
}

}  // namespace

std::string describe(const RemovalRecord& removal) {
    if (as_set(removal.intended) == as_set(removal.removed)) {
        return fmt::format("indices [{}] removed ids [{}]", listed(removal.indices),
                           listed(removal.removed));
    }
    return fmt::format("indices [{}] meant ids [{}] but removed [{}]", listed(removal.indices),
                       listed(removal.intended), listed(removal.removed));
}

std::string_view describe(MeshList list) {
    constexpr auto kPhrases = std::to_array<std::string_view>(
        {"surviving", "hidden", "wrongly removed", "missed", "solid but not drawn",
         "drawn but not solid", "carrying another's custom data",
         "given another's entry in the game's table"});
    static_assert(kPhrases.size() == kWords<MeshList>.size());
    return kPhrases.at(static_cast<std::size_t>(list));
}

bool has_faults(const MeshState& mesh) {
    return std::ranges::any_of(all_of_enum<MeshList>(), [&](MeshList list) {
        return is_fault(list) && !mesh[list].empty();
    });
}

bool is_right(const MeshState& mesh) { return !has_faults(mesh) && !mesh.out_of_range.is_fatal; }

std::vector<std::string> list_faults(const MeshState& mesh) {
    std::vector<std::string> faults;
    for (const MeshList list : all_of_enum<MeshList>()) {
        if (is_fault(list) && !mesh[list].empty()) {
            faults.push_back(
                fmt::format("{} {}", noun_and_list("instance", mesh[list]), describe(list)));
        }
    }
    return faults;
}

std::string describe_faults(const MeshState& mesh) {
    return fmt::format("{}", fmt::join(list_faults(mesh), "; "));
}

std::string settings_always_right(const MeshDeclaration& mesh) {
    return mesh.game_table ? "'removal: by_id' with 'game_table: swap'" : "'removal: by_id'";
}

std::optional<std::string_view> setting_not_in(EngineVersion engine, const MeshDeclaration& mesh) {
    const Strategy& strategy = strategy_of(mesh.removal);
    if (mesh.hierarchical || strategy.take_out != TakeOut::RemoveInstance) {
        return std::nullopt;
    }
    if (strategy.is_batch_call && !rules_of(engine).has_remove_instances) {
        return "removal: remove_instances";
    }
    if (mesh.remove_at_swap && !rules_of(engine).has_remove_at_swap) {
        return "remove_at_swap: true";
    }
    return std::nullopt;
}

bool is_fatal(const OutOfRange& indices, const MeshDeclaration& mesh, const EngineRules& rules) {
    if (!indices.reached_engine) {
        return false;
    }
    if (strategy_of(mesh.removal).is_batch_call) {
        return rules.asserts_instance_index ||
               (mesh.hierarchical && rules.overruns_hierarchical_mesh);
    }
    return rules.asserts_instance_index && !mesh.hierarchical;
}

std::string engines_where_fatal(const OutOfRange& indices, const MeshDeclaration& mesh) {
    std::vector<std::string> versions;
    for (const EngineRules& rules : kEngineRules) {
        if (is_fatal(indices, mesh, rules)) {
            versions.push_back(dotted_version(rules.known_from));
        }
    }
    if (versions.size() < 2) {
        return listed(versions);
    }
    return fmt::format("{} and {}", listed(std::span(versions).first(versions.size() - 1)),
                       versions.back());
}

std::string describe_out_of_range(const OutOfRange& indices, std::string_view mesh_name,
                                  const FrameClock& clock) {
    return fmt::format(
        "index {} is out of range at its turn in {}, when {} has {} {}{}", indices.index,
        clock.describe(indices.frame), mesh_name, indices.entries,
        indices.entries == 1 ? "entry" : "entries",
        indices.count > 1 ? fmt::format("; this happens {} times in all", indices.count) : "");
}

std::string describe_danger(const OutOfRange& indices, const MeshDeclaration& mesh,
                            EngineVersion engine) {
    const std::string engines = engines_where_fatal(indices, mesh);
    if (engines.empty()) {
        return "no engine version stops on it here, but the index is stale or wrong";
    }
    const EngineRules rules = rules_of(engine);
    if (!is_fatal(indices, mesh, rules)) {
        return fmt::format("this is fatal in Unreal {}, but the scenario's engine, {}, ignores it",
                           engines, dotted_version(engine));
    }
    return fmt::format("this is fatal in Unreal {}: in the scenario's engine, {}, it {}{}", engines,
                       dotted_version(engine),
                       rules.asserts_instance_index ? "fails an assertion" : "overruns an array",
                       rules.known_from == engine
                           ? ""
                           : fmt::format(" (inferred from {})", dotted_version(rules.known_from)));
}

}  // namespace ticksim
