#include "sim/order/order_advice.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

struct Adviser {
    const Scenario& scenario;
    const Dependencies& dependencies;
    TickPair wanted;
    std::size_t effort;

    const std::string& earlier() const { return scenario.names[wanted.earlier]; }
    const std::string& later() const { return scenario.names[wanted.later]; }
    bool is_function(TickId tick) const { return is_tick_function(scenario.ticks[tick].kind); }

    std::vector<std::string> spelt(const std::vector<Dependency>& links) const {
        std::vector<std::string> lines;
        lines.reserve(links.size());
        for (const Dependency& link : links) {
            lines.push_back(describe_with_outcome(scenario, link));
        }
        return lines;
    }

    OrderAdvice in_pause() const {
        return {{"a paused frame ignores groups and dependencies: its tick functions run in no "
                 "promised order, then its tickables, then its camera managers"},
                fmt::format("call the work of {} from the tick of {}", later(), earlier())};
    }

    // Timers, tickables and camera managers take no part in dependencies.
    OrderAdvice across_steps() const {
        std::vector<std::string> causes{
            "timers, then tickables, then camera managers run between PostPhysics and "
            "PostUpdateWork, in no promised order among their own kind"};
        if (is_function(wanted.later)) {
            return {causes, fmt::format("give {} 'group: PostUpdateWork'", later())};
        }
        if (!is_function(wanted.earlier)) {
            return {
                causes,
                fmt::format("move the work of {} to a tick function with 'group: PostUpdateWork'",
                            later())};
        }
        for (const std::string& line : spelt(dependencies.moved_by(wanted.earlier))) {
            causes.push_back(line);
        }
        return {causes, fmt::format("have {} start and end by PostPhysics, or move the work of {} "
                                    "to a tick function that depends on it",
                                    earlier(), later())};
    }

    OrderAdvice between_functions() const {
        const std::vector<Dependency> forwards =
            dependencies.path(wanted.later, wanted.earlier, effort);
        const std::vector<Dependency> backwards =
            dependencies.path(wanted.earlier, wanted.later, effort);
        const std::string add = advise_dependency(scenario, wanted.later, later(), {earlier()});
        std::vector<std::string> causes = spelt(forwards);
        if (!backwards.empty()) {
            for (const std::string& line : spelt(backwards)) {
                causes.push_back(line);
            }
            return {causes,
                    forwards.empty()
                        ? fmt::format("{} depends on {}, so first undo that; then {}", earlier(),
                                      later(), add)
                        : fmt::format("break their cycle: remove a link by which {} depends on {}",
                                      earlier(), later())};
        }
        const Visit& first = *dependencies.visit_of(wanted.earlier);
        if (first.turns_before > dependencies.visit_of(wanted.later)->turns_before) {
            causes.push_back(
                fmt::format("{} joined in mid-frame, after {} was planned", earlier(), later()));
            return {causes, fmt::format("spawn or enable {} a frame sooner{}", earlier(),
                                        forwards.size() == 1 ? "" : fmt::format(", and {}", add))};
        }
        const bool looks_whole = std::ranges::all_of(
            forwards, [](const Dependency& link) { return link.outcome == EdgeOutcome::Waited; });
        if (!forwards.empty() && looks_whole) {
            causes.emplace_back(
                "a link of this chain lies on a cycle, and may be the one that gives way");
        }
        return {causes, add, true};
    }
};

}  // namespace

OrderAdvice advise_on_order(const Scenario& scenario, const Dependencies& dependencies,
                            const Frame& frame, TickPair wanted, std::size_t effort) {
    const Adviser adviser{scenario, dependencies, wanted, effort};
    if (frame.paused) {
        return adviser.in_pause();
    }
    return adviser.is_function(wanted.earlier) && adviser.is_function(wanted.later)
               ? adviser.between_functions()
               : adviser.across_steps();
}

std::string advise_dependency(const Scenario& scenario, TickId dependant, std::string_view label,
                              const std::vector<std::string>& references) {
    const bool has_list =
        std::ranges::any_of(scenario.edges[scenario.ticks[dependant].prerequisites],
                            [](const Edge& edge) { return edge.cause == EdgeCause::Declared; });
    std::vector<std::string> names(references.size());
    std::ranges::transform(references, names.begin(), as_yaml);
    return fmt::format("give {} 'depends_on: {}'{}", label,
                       names.size() == 1 ? names.front() : fmt::format("[{}]", listed(names)),
                       has_list ? ", besides those it has" : "");
}

std::string as_yaml(std::string_view name) {
    static constexpr std::array<Escape, 2> kInQuotes{{{'\\', "\\\\"}, {'"', "\\\""}}};
    const bool is_plain = name.find_first_of(":,[]{}&!|>'\"%@`? ") == npos &&
                          name.find_first_of("*#-~") != 0 && ascii_lower(name) != "null";
    return is_plain ? std::string(name) : fmt::format("\"{}\"", escaped(name, kInQuotes));
}

}  // namespace ticksim
