#include "sim/tools/explain/presence.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

struct Account {
    const Scenario& scenario;
    TickId tick;
    const Scene& scene;
    const TickHistory& past;
    std::uint32_t position;
    Explanation lines;

    const TickDeclaration& declared() const { return scenario.ticks[tick]; }
    const TickRecord& record() const { return scene.frame().ticks[position]; }
    std::string line_of(SourceOffset place) const {
        return fmt::format("line {}", scenario.source.line_number(place));
    }

    void tell_step() {
        if (scene.frame().paused) {
            lines.emplace_back(
                "group: the game is paused and it ticks 'when_paused'; groups, "
                "priorities and dependencies do not apply");
        } else {
            lines.push_back(
                fmt::format("group: timers, then tickables, then camera managers run between "
                            "PostPhysics and PostUpdateWork ({})",
                            line_of(declared().place)));
        }
    }

    void tell_group(const Visit& visit) {
        const std::optional<std::string> changed = visit.turns_before == 0
                                                       ? past.cause_when_planned(Action::SetGroup)
                                                       : past.cause(Action::SetGroup);
        const std::string own = fmt::format("group: its own is {} ({})", word_for(visit.own_group),
                                            changed.value_or(line_of(declared().place)));
        if (visit.group == visit.own_group) {
            lines.push_back(own);
            return;
        }
        lines.push_back(fmt::format("{}, but it is moved to {}:", own, word_for(visit.group)));
        append_lines(lines, tell_move(scenario, scene.dependencies, tick), "  ");
        const std::vector<Dependency> chain = scene.dependencies.moved_by(tick);
        const Visit& origin =
            chain.empty() ? visit : *scene.dependencies.visit_of(chain.back().edge.prerequisite);
        const std::string& name = scenario.names[origin.tick];
        if (origin.group == origin.own_group) {
            lines.push_back(fmt::format("  that is the own group of {} ({})", name,
                                        line_of(scenario.ticks[origin.tick].place)));
            return;
        }
        const std::optional<Action> join = origin.tick == tick ? past.last_switch() : std::nullopt;
        lines.push_back(
            fmt::format("  {} joined in mid-frame{}, when {} was the first group left for it", name,
                        join ? " by " + *past.cause(*join) : "", word_for(origin.group)));
    }

    void tell_place(const Visit* visit) {
        const Frame& frame = scene.frame();
        lines.push_back(fmt::format("place: number {} of {}", position + 1, frame.ticks.size()));
        if (position > 0) {
            const TickId previous = frame.ticks[position - 1].tick;
            lines.back() += fmt::format(", after {}{}", scenario.names[previous],
                                        scene.view.guarantees().is_guaranteed(previous, tick)
                                            ? ", which is guaranteed"
                                            : ", which is only luck");
        }
        if (visit == nullptr) {
            return;
        }
        lines.emplace_back(scene.world.function(tick).high_priority
                               ? "  it has high priority, and so goes ahead of the others that are "
                                 "ready in its group"
                               : "  within a group, ticks queue in the order of their slots, and "
                                 "one that waits joins the back");
    }

    void tell_dependencies() {
        constexpr std::size_t kMostListed = 20;
        Explanation links;
        for (const Dependency& link : scene.dependencies.of(tick)) {
            links.push_back(
                fmt::format("{}{}{}", describe_with_outcome(scenario, link),
                            link.outcome == EdgeOutcome::Waited ? ", and waits for it" : "",
                            scene.frame().paused ? ", which a pause ignores" : ""));
        }
        if (const std::size_t count = links.size(); count > kMostListed) {
            links.resize(kMostListed);
            links.push_back(
                fmt::format("and {} more; name one as well to ask about it", count - kMostListed));
        }
        for (const auto& [dependant, edge] : scenario.dropped_edges) {
            if (dependant == tick && links.size() < 2 * kMostListed) {
                links.push_back(fmt::format("{}, which can never tick, so that is dropped",
                                            describe(scenario, {tick, edge, std::nullopt})));
            }
        }
        append_lines(lines, links, "  ");
        append_lines(lines, tell_cycle(scenario, scene.dependencies, tick), "  ");
    }

    void tell_dt() {
        const Seconds dt = record().dt;
        if (declared().kind == TickKind::Timer) {
            const auto calls = std::ranges::count(scene.frame().ticks, tick, &TickRecord::tick);
            lines.push_back(fmt::format(
                "dt: {} s, its rate{}", dt,
                calls > 1 ? fmt::format("; it fires {} times to catch up", calls) : ""));
            return;
        }
        const bool is_delta = dt == scene.frame().delta * past.dilation() || !past.last_tick();
        lines.push_back(fmt::format(
            "dt: {} s, {}", dt,
            is_delta
                ? "the frame's delta"
                : fmt::format("the time since it last ticked, in frame {}", *past.last_tick())));
        if (past.dilation() != Dilation{}) {
            lines.back() += fmt::format(", times its actor's time dilation of {}", past.dilation());
            if (const auto cause = past.cause(Action::SetTimeDilation)) {
                lines.back() += fmt::format(" ({})", *cause);
            }
        }
    }
};

}  // namespace

Explanation why_present(const Scenario& scenario, TickId tick, const Scene& scene,
                        const TickHistory& past) {
    Account account{scenario, tick, scene, past, scene.view.first_tick_of(tick), {}};
    const Visit* visit = scene.dependencies.visit_of(tick);
    if (visit != nullptr) {
        account.tell_group(*visit);
    } else {
        account.tell_step();
    }
    account.tell_place(visit);
    account.tell_dependencies();
    account.tell_dt();
    return account.lines;
}

}  // namespace ticksim
