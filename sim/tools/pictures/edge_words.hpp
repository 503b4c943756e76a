#pragma once

#include "sim/model/reasons.hpp"
#include "sim/model/scenario.hpp"

// What the page and the graph both say of functions and the edges between them.
namespace ticksim {

inline bool could_tick(const TickDeclaration& tick) {
    return tick.settings.can_ever_tick || !is_tick_function(tick.kind);
}

constexpr bool is_hidden_edge(const Edge& edge) { return edge.cause > EdgeCause::Event; }

// Why the dependant did not wait, said of the prerequisite. Empty if it did wait.
constexpr std::string_view why_not_waited(EdgeOutcome outcome) {
    switch (outcome) {
        case EdgeOutcome::Waited:
            break;
        case EdgeOutcome::ClosedCycle:
            return "closes a cycle";
        case EdgeOutcome::NotRegistered:
            return "not registered";
        case EdgeOutcome::Disabled:
            return "disabled";
        case EdgeOutcome::Cooling:
            return "cooling";
        case EdgeOutcome::AlreadyDone:
            return "already done";
    }
    return {};
}

// Light enough for black text, and the same on the page and in the graph.
constexpr std::string_view colour_of(Step step) {
    constexpr Words<kWords<Step>.size()> kColours{"#6fb1f2", "#a5e3e8", "#62c9a0", "#c3df7d",
                                                  "#f5b04d", "#f3e070", "#d2b48f", "#f4b6d2",
                                                  "#b79cf0", "#de83b8", "#f58a72", "#aeb7c4"};
    return kColours.at(static_cast<std::size_t>(step));
}

}  // namespace ticksim
