#include "sim/model/phrases.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

struct ValuePhrase {
    std::string operator()(std::monostate /*none*/) const { return {}; }
    std::string operator()(bool value) const { return concat(" to ", true_or_false(value)); }
    std::string operator()(Seconds value) const { return concat(" to ", value); }
    std::string operator()(Dilation value) const { return concat(" to ", value); }
    std::string operator()(TickGroup value) const { return concat(" to ", word_for(value)); }
};

std::vector<InstanceId> as_set(std::vector<InstanceId> ids) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

}  // namespace

std::string describe(const EventRecord& event, const Names& names) {
    std::string text(word_for(event.action));
    if (event.target) {
        text += concat(" ", names[*event.target]);
    }
    if (event.depends_on) {
        text += concat(" on ", names[*event.depends_on]);
    }
    text += std::visit(ValuePhrase{}, event.value);
    if (event.restart) {
        text += " with restart";
    }
    if (event.count > 0) {
        text += concat(" (", event.count, ")");
    }
    if (event.ignored) {
        text += concat(" (ignored: ", word_for(*event.ignored), ")");
    }
    return text;
}

std::string describe(const RemovalRecord& removal) {
    const std::string indices = concat("indices [", listed(removal.indices), "]");
    const std::string removed = concat("[", listed(removal.removed), "]");
    if (removed_what_it_meant(removal)) {
        return concat(indices, " removed ids ", removed);
    }
    return concat(indices, " meant ids [", listed(removal.intended), "] but removed ", removed);
}

std::string_view describe(MeshList list) {
    constexpr Words<kWords<MeshList>.size()> kPhrases{"surviving",
                                                      "hidden",
                                                      "wrongly removed",
                                                      "missed",
                                                      "solid but not drawn",
                                                      "drawn but not solid",
                                                      "carrying another's custom data"};
    return kPhrases.at(static_cast<std::size_t>(list));
}

std::string describe_origin(const Scenario& scenario, TickId dependant, const Edge& edge) {
    std::string line = concat("line ", scenario.source.line_number(edge.place));
    const std::string& prerequisite = scenario.names[edge.prerequisite];
    switch (edge.cause) {
        case EdgeCause::Declared:
            break;
        case EdgeCause::Event:
            return concat("added by the event on ", line);
        case EdgeCause::Attachment:
            return concat("because ", scenario.names[dependant], " is attached to it, ", line);
        case EdgeCause::Movement:
            return concat("because ", prerequisite, " is a movement component, ", line);
        case EdgeCause::CharacterMovement:
            return concat("because a skeletal mesh follows its character movement, ", line);
        case EdgeCause::Controller:
            return concat("because ", prerequisite, " is the controller, ", line);
        case EdgeCause::EngineTick:
            return concat("because the engine's own ticks do, ", line);
    }
    return line;
}

Diagnostic describe_dropped(const Scenario& scenario, TickId dependant, const Edge& edge) {
    const std::string& idle =
        scenario.names[scenario.ticks[dependant].settings.can_ever_tick ? edge.prerequisite
                                                                        : dependant];
    return {
        Severity::Warning, edge.place,
        concat("the dependency of ", scenario.names[dependant], " on ",
               scenario.names[edge.prerequisite], " is dropped, because ", idle, " can never tick"),
        concat("give ", idle, " 'tick: true', or remove the dependency")};
}

bool removed_what_it_meant(const RemovalRecord& removal) {
    return as_set(removal.intended) == as_set(removal.removed);
}

bool has_faults(const MeshState& mesh) {
    return std::ranges::any_of(all_of_enum<MeshList>(), [&](MeshList list) {
        return is_fault(list) && !mesh[list].empty();
    });
}

std::string describe_faults(const MeshState& mesh) {
    std::string faults;
    for (const MeshList list : all_of_enum<MeshList>()) {
        if (is_fault(list) && !mesh[list].empty()) {
            faults += concat(faults.empty() ? "" : "; ", noun_and_list("instance", mesh[list]), " ",
                             describe(list));
        }
    }
    return faults;
}

void warn_of_dropped_edge(const Scenario& scenario, TickId dependant, const Edge& edge,
                          Diagnostics& diagnostics) {
    if (!diagnostics.has_warned(Warning::DroppedPrerequisite, edge.place)) {
        const Diagnostic dropped = describe_dropped(scenario, dependant, edge);
        diagnostics.warn(Warning::DroppedPrerequisite, edge.place, dropped.message, dropped.help);
    }
}

}  // namespace ticksim
