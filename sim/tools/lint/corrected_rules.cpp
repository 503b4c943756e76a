#include "sim/tools/lint/corrected_rules.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "sim/tools/lint/lint_run.hpp"

namespace ticksim {
namespace {

constexpr EngineVersion kWithoutInheritedEndGroups{5, 5};

bool has_end_groups(const Scenario& scenario) {
    return rules_of(scenario.engine).inherits_end_groups &&
           std::ranges::any_of(scenario.ticks, [](const TickDeclaration& tick) {
               return tick.settings.end_group > TickGroup::PrePhysics;
           });
}

bool may_stall_in_a_pause(const Scenario& scenario) {
    return !scenario.paused_intervals &&
           (!scenario.pauses.empty() ||
            std::ranges::count(scenario.events, Action::Pause, &Event::action) > 0);
}

// 0.1 reported each round interval, and each order by luck. So only a suite that allows those has
// passed with ticks that hang on how cooldowns round, or on the order of equal ones.
bool may_hang_on_rounding(const Scenario& scenario) {
    return std::ranges::any_of(scenario.allowances,
                               [](const Allowance& entry) {
                                   return entry.code == LintCode::IntervalOnBoundary ||
                                          entry.code == LintCode::OrderByLuck;
                               }) &&
           std::ranges::count_if(scenario.ticks, [](const TickDeclaration& tick) {
               return tick.settings.interval > Seconds{0};
           }) > 1;
}

// The hidden edges that 0.1 added and the engine does not (T10): every skeletal mesh waited for
// each character movement, and every movement component for the controller.
std::vector<std::pair<TickId, Edge>> former_hidden_edges(const Scenario& scenario) {
    std::vector<std::pair<TickId, Edge>> edges;
    const auto add = [&](TickId dependant, TickId prerequisite, EdgeCause cause) {
        const std::span<const Edge> list = scenario.edges[scenario.ticks[dependant].prerequisites];
        if (can_link(scenario, dependant, prerequisite) &&
            std::ranges::count(list, prerequisite, &Edge::prerequisite) == 0) {
            edges.push_back({dependant, {prerequisite, scenario.ticks[dependant].place, cause}});
        }
    };
    for (const ActorDeclaration& actor : scenario.actors) {
        for (const TickId movement : actor.ticks) {
            const std::optional<ComponentKind> kind = scenario.ticks[movement].component_kind;
            if (is_movement(kind) && actor.controller) {
                add(movement, *actor.controller, EdgeCause::Controller);
            }
            for (const TickId mesh :
                 kind == ComponentKind::CharacterMovement ? actor.ticks : IdRange<TickId>{}) {
                if (scenario.ticks[mesh].component_kind == ComponentKind::SkeletalMesh) {
                    add(mesh, movement, EdgeCause::CharacterMovement);
                }
            }
        }
    }
    return edges;
}

Scenario under_old_rules(Scenario scenario) {
    if (has_end_groups(scenario)) {
        scenario.engine = kWithoutInheritedEndGroups;
    }
    scenario.paused_intervals = scenario.paused_intervals.value_or(PausedIntervals::Run);
    for (const auto& [dependant, edge] : former_hidden_edges(scenario)) {
        const std::span<const Edge> list = scenario.edges[scenario.ticks[dependant].prerequisites];
        std::vector<Edge> edges(list.begin(), list.end());
        edges.push_back(edge);
        scenario.ticks[dependant].prerequisites = scenario.edges.add(edges);
    }
    return scenario;
}

// Moves each interval just off a whole number of frames, and equal ones just apart, so that they
// keep the order of their declarations.
Scenario with_intervals_scaled(Scenario scenario, double factor) {
    constexpr double kApart = 5e-7;
    constexpr std::size_t kMostApart = 20;
    std::size_t count = 0;
    for (const TickId tick : scenario.ticks.ids()) {
        if (Seconds& interval = scenario.ticks[tick].settings.interval; interval > Seconds{0}) {
            interval =
                narrow_seconds(double{interval.value} *
                               (factor + kApart * static_cast<double>(count++ % kMostApart)));
        }
    }
    return scenario;
}

// It stops once it has seen them all, which is mostly in the first frame.
std::set<FindingKey> missing_from(const Scenario& scenario, std::set<FindingKey> findings) {
    LintRun run(scenario, Mends::Untried);
    try {
        std::size_t seen = 0;
        for (bool has_more = true; has_more && !findings.empty();) {
            has_more = run.advance();
            if (const auto& found = run.findings().all();
                std::exchange(seen, found.size()) != found.size() || !has_more) {
                std::erase_if(findings, [&](const FindingKey& key) { return found.contains(key); });
            }
        }
    } catch (const ScenarioError&) {
        return {};  // A scenario that could not be run did not pass.
    }
    return findings;
}

}  // namespace

std::set<FindingKey> brought_by_corrected_rules(const Scenario& scenario,
                                                const std::set<FindingKey>& findings) {
    constexpr double kNudge = 2e-5;
    if (findings.empty()) {
        return {};
    }
    if (may_hang_on_rounding(scenario)) {
        const Scenario old = under_old_rules(scenario);
        std::set<FindingKey> missing =
            missing_from(with_intervals_scaled(old, 1 - kNudge), findings);
        missing.merge(missing_from(with_intervals_scaled(old, 1 + kNudge), findings));
        return missing;
    }
    if (has_end_groups(scenario) || may_stall_in_a_pause(scenario) ||
        !former_hidden_edges(scenario).empty()) {
        return missing_from(under_old_rules(scenario), findings);
    }
    return {};
}

}  // namespace ticksim
