#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "sim/model/reasons.hpp"
#include "sim/model/scenario.hpp"

// What the page and the graph both say of functions and the edges between them.
namespace ticksim {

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
    constexpr auto kColours = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"NetReceive", "#8fd0c8"},
        {"PreActorTick", "#c9dcf7"},
        {"PrePhysics", "#6fb1f2"},
        {"StartPhysics", "#a5e3e8"},
        {"DuringPhysics", "#62c9a0"},
        {"EndPhysics", "#c3df7d"},
        {"PostPhysics", "#f5b04d"},
        {"Latent", "#fbd5a5"},
        {"Timers", "#f3e070"},
        {"Tickables", "#d2b48f"},
        {"Cameras", "#f4b6d2"},
        {"PostUpdateWork", "#b79cf0"},
        {"LastDemotable", "#de83b8"},
        {"NewlySpawned", "#f58a72"},
        {"PostActorTick", "#dfd0f5"},
        {"NetSend", "#9fb86a"},
        {"Engine", "#d9d4c5"},
    });
    for (const auto& [name, colour] : kColours) {
        if (name == word_for(step)) {
            return colour;
        }
    }
    return "#aeb7c4";
}

}  // namespace ticksim
