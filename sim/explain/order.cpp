// Why two things ticked in the order that they did.
#include "sim/explain/causes.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <set>

#include "sim/base/text.hpp"
#include "sim/order/dependencies.hpp"

namespace ticksim {
namespace {

// The later one was enabled, or spawned, by an event inside the earlier one's tick.
std::string describe_join(const Scenario& scenario, TickPair pair, const FrameContext& context) {
    const auto changes = std::span(context.dependencies.reasons().changes)
                             .first(context.dependencies.visit_of(pair.later)->changes_before);
    const auto joined =
        std::find_if(changes.rbegin(), changes.rend(), [&](const WorldChange& change) {
            return (change.kind == ChangeKind::Enabled && change.tick == pair.later) ||
                   (change.kind == ChangeKind::BeganPlay &&
                    scenario.ticks[*change.tick].actor == scenario.ticks[pair.later].actor);
        });
    return fmt::format("{} joined by {}", scenario.names[pair.later],
                       joined == changes.rend()
                           ? "an event of " + scenario.names[pair.earlier]
                           : describe_cause(scenario, joined->cause, context.frame().number));
}

// A link that is not one of steps.
Explanation describe_wait(const Scenario& scenario, TickPair pair, const FrameContext& context) {
    const auto describe_resumption = [&](ObjectId delay) {
        return fmt::format(
            "{} {} as part of the tick of {}, after its own work{}", scenario.names[delay],
            scenario.ticks[delay].kind == ObjectKind::Delay ? "resumes" : "happens",
            scenario.names[scenario.ticks[delay].delay.owner],
            context.view.guarantees().uncertain_step_of(delay) != nullptr ? ", or else in Latent"
                                                                          : "");
    };
    if (!is_tick_function(scenario.ticks[pair.later].kind)) {
        return {describe_resumption(pair.later)};
    }
    const bool is_delay = scenario.ticks[pair.earlier].kind == ObjectKind::Delay ||
                          scenario.ticks[pair.earlier].kind == ObjectKind::Finished;
    const ObjectId waited_for = is_delay ? scenario.ticks[pair.earlier].delay.owner : pair.earlier;
    for (const Dependency& dependency : context.dependencies.of(pair.later)) {
        if (dependency.edge.prerequisite == waited_for &&
            dependency.outcome == EdgeOutcome::Waited) {
            return is_delay ? Explanation{describe_resumption(pair.earlier),
                                          describe(scenario, dependency)}
                            : Explanation{describe(scenario, dependency)};
        }
    }
    return {describe_join(scenario, pair, context)};
}

Explanation describe_link(const Scenario& scenario, const OrderLink& link,
                          const FrameContext& context) {
    const auto named = [&](ObjectId tick) {
        return fmt::format("{} ({})", scenario.names[tick],
                           scenario.source.describe_line(scenario.ticks[tick].place));
    };
    if (!link.by_step) {
        return describe_wait(scenario, link.ticks, context);
    }
    if (context.frame().paused) {
        const auto step_of_turn = [&](ObjectId tick) {
            const ObjectDeclaration& declaration = scenario.ticks[tick];
            return declaration.actor ? "the tick functions" : word_for(declaration.step);
        };
        return {fmt::format("a paused frame runs {} before {}, so {} ends before {} starts",
                            step_of_turn(link.ticks.earlier), step_of_turn(link.ticks.later),
                            named(link.ticks.earlier), named(link.ticks.later))};
    }
    const bool is_later_round = link.earlier_ends == link.later_starts;
    Explanation lines{
        fmt::format("{} ends by {}, before {} starts in {}{}", named(link.ticks.earlier),
                    word_for(link.earlier_ends), named(link.ticks.later),
                    is_later_round ? "a later round of " : "", word_for(link.later_starts))};
    append_lines(lines, describe_move(scenario, context.dependencies, link.ticks.later), "  ");
    return lines;
}

}  // namespace

Explanation why_in_order(const Scenario& scenario, TickPair ran, const FrameContext& context) {
    const Frame& frame = context.frame();
    const auto where = [&](ObjectId tick) {
        const std::uint32_t position = context.view.first_tick_of(tick);
        return fmt::format("{} is number {} ({})", scenario.names[tick], position + 1,
                           word_for(frame.ticks[position].step));
    };
    Explanation lines{fmt::format("{} and {}", where(ran.earlier), where(ran.later))};
    const std::vector<OrderLink> chain = context.view.guarantees().chain(ran.earlier, ran.later);
    for (const OrderLink& link : chain) {
        append_lines(lines, describe_link(scenario, link, context));
    }

    const auto advice_for = [&](TickPair wanted) {
        return advise_on_order(scenario, context.dependencies, context.view, wanted,
                               std::numeric_limits<std::size_t>::max());
    };
    const OrderAdvice reverse = advice_for({ran.later, ran.earlier});
    if (!chain.empty()) {
        // If dependencies lead the other way and did not hold, that is probably the real question.
        if (reverse.has_broken_chain) {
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
    if (reverse.has_broken_chain || !reverse.opposing_chain.empty()) {
        std::ranges::copy_if(reverse.causes, std::back_inserter(causes),
                             [&](const std::string& cause) { return !told.contains(cause); });
    }
    if (causes.empty()) {
        causes.emplace_back("they share a group, and neither waits for the other");
    }
    append_lines(lines, causes);
    Explanation cycle = describe_cycle(scenario, context.dependencies, ran.later);
    if (cycle.empty()) {
        cycle = describe_cycle(scenario, context.dependencies, ran.earlier);
    }
    // If the two are on one cycle, the causes have shown it already.
    if (context.dependencies.planned_path(ran.earlier, ran.later).empty() ||
        context.dependencies.planned_path(ran.later, ran.earlier).empty()) {
        append_lines(lines, cycle);
    }
    lines.push_back(fmt::format("to guarantee this order, {}", keep.mend));
    lines.push_back(fmt::format("to put {} first, {}", scenario.names[ran.later], reverse.mend));
    return lines;
}

}  // namespace ticksim
