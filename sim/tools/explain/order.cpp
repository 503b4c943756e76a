#include "sim/tools/explain/order.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <set>

#include "sim/base/text.hpp"
#include "sim/order/order_advice.hpp"

namespace ticksim {
namespace {

std::string tell_join(const Scenario& scenario, TickPair pair, const Frame& frame) {
    const auto event = std::ranges::find_if(frame.events, [&](const EventRecord& each) {
        return each.by == pair.earlier && !each.ignored &&
               ((each.action == Action::EnableTick && each.target == pair.later) ||
                (each.action == Action::Spawn &&
                 scenario.ticks[*each.target].actor == scenario.ticks[pair.later].actor));
    });
    return fmt::format("{} joined by {}", scenario.names[pair.later],
                       event == frame.events.end()
                           ? "an event of " + scenario.names[pair.earlier]
                           : describe_cause(scenario, *event, frame.number));
}

Explanation tell_link(const Scenario& scenario, const OrderLink& link, const Scene& scene) {
    const auto named = [&](TickId tick) {
        return fmt::format("{} (line {})", scenario.names[tick],
                           scenario.source.line_number(scenario.ticks[tick].place));
    };
    if (!link.by_step) {
        for (const Dependency& dependency : scene.dependencies.of(link.ticks.later)) {
            if (dependency.edge.prerequisite == link.ticks.earlier &&
                dependency.outcome == EdgeOutcome::Waited) {
                return {describe(scenario, dependency)};
            }
        }
        return {tell_join(scenario, link.ticks, scene.frame())};
    }
    if (scene.frame().paused) {
        return {
            fmt::format("a paused frame runs its tick functions, then its tickables, then its "
                        "camera managers, so {} ends before {} starts",
                        named(link.ticks.earlier), named(link.ticks.later))};
    }
    const bool is_later_round = link.earlier_ends == link.later_starts;
    Explanation lines{
        fmt::format("{} ends by {}, before {} starts in {}{}", named(link.ticks.earlier),
                    word_for(link.earlier_ends), named(link.ticks.later),
                    is_later_round ? "a later round of " : "", word_for(link.later_starts))};
    append_lines(lines, tell_move(scenario, scene.dependencies, link.ticks.later), "  ");
    return lines;
}

}  // namespace

Explanation why_in_order(const Scenario& scenario, TickPair ran, const Scene& scene) {
    const Frame& frame = scene.frame();
    const auto where = [&](TickId tick) {
        const std::uint32_t position = scene.view.first_tick_of(tick);
        return fmt::format("{} is number {} ({})", scenario.names[tick], position + 1,
                           word_for(frame.ticks[position].step));
    };
    Explanation lines{fmt::format("{} and {}", where(ran.earlier), where(ran.later))};
    const std::vector<OrderLink> chain = scene.view.guarantees().chain(ran.earlier, ran.later);
    for (const OrderLink& link : chain) {
        append_lines(lines, tell_link(scenario, link, scene));
    }

    const auto advice_for = [&](TickPair wanted) {
        return advise_on_order(scenario, scene.dependencies, frame, wanted,
                               std::numeric_limits<std::size_t>::max());
    };
    const OrderAdvice reverse = advice_for({ran.later, ran.earlier});
    if (!chain.empty()) {
        // A chain the other way that failed is most likely what the asker is after.
        if (reverse.is_one_dependency && !reverse.causes.empty()) {
            lines.emplace_back("the chain that would turn them round is broken:");
            append_lines(lines, reverse.causes, "  ");
            lines.push_back(
                fmt::format("to put {} first, {}", scenario.names[ran.later], reverse.mend));
        }
        return lines;
    }
    const OrderAdvice keep = advice_for(ran);
    Explanation causes = keep.causes;
    const std::set<std::string> told(causes.begin(), causes.end());
    std::ranges::copy_if(reverse.causes, std::back_inserter(causes),
                         [&](const std::string& cause) { return !told.contains(cause); });
    if (frame.ticks[scene.view.first_tick_of(ran.earlier)].step !=
        frame.ticks[scene.view.first_tick_of(ran.later)].step) {
        causes.push_back(
            fmt::format("their groups do not settle it: an 'end_group', a cycle or DuringPhysics, "
                        "which does not block, lets {} run on",
                        scenario.names[ran.earlier]));
    }
    if (causes.empty()) {
        causes.emplace_back("they share a group, and neither waits for the other");
    }
    append_lines(lines, causes);
    Explanation cycle = tell_cycle(scenario, scene.dependencies, ran.later);
    if (cycle.empty()) {
        cycle = tell_cycle(scenario, scene.dependencies, ran.earlier);
    }
    // The causes of two that share a cycle are that cycle already.
    if (scene.dependencies.planned_path(ran.earlier, ran.later).empty() ||
        scene.dependencies.planned_path(ran.later, ran.earlier).empty()) {
        append_lines(lines, cycle);
    }
    lines.push_back(fmt::format("to guarantee this order, {}", keep.mend));
    lines.push_back(fmt::format("to put {} first, {}", scenario.names[ran.later], reverse.mend));
    return lines;
}

}  // namespace ticksim
