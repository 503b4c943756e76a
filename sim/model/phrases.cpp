#include "sim/model/phrases.hpp"
#include "sim/base/pattern.hpp"

#include <algorithm>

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

}  // namespace ticksim
