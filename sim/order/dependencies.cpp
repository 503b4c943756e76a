#include "sim/order/dependencies.hpp"

#include <algorithm>
#include <map>

#include "sim/base/text.hpp"
#include "sim/model/groups.hpp"
#include "sim/model/phrases.hpp"
#include "sim/model/spawning.hpp"
#include "sim/order/frame_view.hpp"

namespace ticksim {

Dependencies::Dependencies(const Scenario& scenario) : scenario_(scenario) {}

void Dependencies::show(const Reasons& reasons, const World& world) {
    world_ = &world;
    visit_of_.grow_to(scenario_.ticks.size(), kNoIndex);
    reasons_ = &reasons;
    for (const ObjectId tick : visited_) {
        visit_of_[tick] = kNoIndex;
    }
    visited_.clear();
    for (const Visit& visit : reasons.visits) {
        visit_of_[visit.tick] = static_cast<std::uint32_t>(visited_.size());
        visited_.push_back(visit.tick);
    }
}

const Visit* Dependencies::visit_of(ObjectId tick) const {
    return visit_of_[tick] == kNoIndex ? nullptr : &reasons_->visits[visit_of_[tick]];
}

std::vector<Dependency> Dependencies::of(ObjectId tick) const {
    std::vector<Dependency> list;
    if (const Visit* visit = visit_of(tick)) {
        for (const EdgeReason& reason : reasons_->edges[visit->edges]) {
            list.push_back({tick, reason.edge, reason.outcome});
        }
        return list;
    }
    for (const Edge& edge : world_->prerequisites(tick)) {
        list.push_back({tick, edge, std::nullopt});
    }
    return list;
}

std::vector<Dependency> Dependencies::path(ObjectId from, ObjectId to, std::size_t effort) const {
    return search(from, to, effort, false);
}

std::vector<Dependency> Dependencies::planned_path(ObjectId from, ObjectId to) const {
    return search(from, to, std::numeric_limits<std::size_t>::max(), true);
}

std::vector<Dependency> Dependencies::search(ObjectId from, ObjectId to, std::size_t effort,
                                             bool visited_only) const {
    std::map<ObjectId, Dependency> reached_by;
    std::vector<ObjectId> queue{from};
    std::size_t spent = 0;
    for (std::size_t next = 0; next < queue.size() && spent < effort && !reached_by.contains(to);
         ++next) {
        for (const Dependency& link : of(queue[next])) {
            ++spent;
            const ObjectId reached = link.edge.prerequisite;
            if ((!visited_only || visit_of(reached) != nullptr) &&
                reached_by.emplace(reached, link).second) {
                queue.push_back(reached);
            }
        }
    }
    std::vector<Dependency> links;
    if (reached_by.contains(to)) {
        links.push_back(reached_by.at(to));
        while (links.back().dependant != from) {
            links.push_back(reached_by.at(links.back().dependant));
        }
    }
    std::ranges::reverse(links);
    return links;
}

std::vector<Dependency> Dependencies::moved_by(ObjectId tick) const {
    std::vector<Dependency> links;
    for (const Visit* visit = visit_of(tick); visit != nullptr;) {
        TickGroup latest = std::max(visit->own_group, visit->earliest_open);
        std::optional<Dependency> mover;
        for (const Dependency& link : of(visit->tick)) {
            if (link.outcome == EdgeOutcome::Waited &&
                visit_of(link.edge.prerequisite)->group > latest) {
                latest = visit_of(link.edge.prerequisite)->group;
                mover = link;
            }
        }
        if (!mover) {
            break;
        }
        links.push_back(*mover);
        visit = visit_of(mover->edge.prerequisite);
    }
    return links;
}

std::string describe(const Scenario& scenario, const Dependency& dependency) {
    return fmt::format("{} depends on {} ({})", scenario.names[dependency.dependant],
                       scenario.names[dependency.edge.prerequisite],
                       describe_origin(scenario, dependency.dependant, dependency.edge));
}

std::string describe_with_outcome(const Scenario& scenario, const Dependency& dependency) {
    constexpr Words<6> kOutcomes{"",
                                 ", but that closes a cycle and is ignored",
                                 ", which is not in play, so it does not wait",
                                 ", which is disabled, so it does not wait",
                                 ", which is cooling, so it does not wait",
                                 ", which has had its turn already"};
    return fmt::format(
        "{}{}", describe(scenario, dependency),
        kOutcomes.at(static_cast<std::size_t>(dependency.outcome.value_or(EdgeOutcome::Waited))));
}

namespace {

class OrderAdviser {
public:
    OrderAdviser(const Scenario& scenario, const Dependencies& dependencies, FrameView& view,
                 TickPair wanted, std::size_t effort)
        : scenario_(scenario),
          dependencies_(dependencies),
          view_(view),
          wanted_(wanted),
          effort_(effort),
          earlier_(scenario.names[wanted.earlier]),
          later_(scenario.names[wanted.later]) {}

    OrderAdvice advise() {
        if (view_.frame().paused) {
            advice_.causes = {
                "a paused frame ignores groups and dependencies: its tick functions run in no "
                "promised order, and nor do the tickables of one step"};
            advice_.mend = call_directly();
        } else if (is_function(wanted_.earlier) && is_function(wanted_.later)) {
            between_functions();
        } else {
            across_steps();
        }
        add_uncertain_step(wanted_.earlier);
        add_uncertain_step(wanted_.later);
        return std::move(advice_);
    }

private:
    bool is_function(ObjectId tick) const { return is_tick_function(scenario_.ticks[tick].kind); }
    Step step_of_tick(ObjectId tick) const {
        return view_.frame().ticks[view_.first_tick_of(tick)].step;
    }
    std::string call_directly() const {
        return fmt::format("call the work of {} from the tick of {}", later_, earlier_);
    }

    void add_links(const std::vector<Dependency>& links) {
        for (const Dependency& link : links) {
            advice_.causes.push_back(describe_with_outcome(scenario_, link));
        }
    }

    // T11. The mend that was found for certain steps would not hold, so this replaces it.
    void add_uncertain_step(ObjectId tick) {
        const Guarantees& guarantees = view_.guarantees();
        const UncertainStep* step = guarantees.uncertain_step_of(tick);
        if (step == nullptr || step->range.start == step->range.end ||
            view_.first_tick_of(wanted_.later) < view_.first_tick_of(wanted_.earlier) ||
            guarantees.is_guaranteed(wanted_.earlier, wanted_.later)) {
            return;
        }
        const std::string& name = scenario_.names[tick];
        const std::string& culprit = scenario_.names[step->culprit];
        advice_.causes.push_back(fmt::format(
            "{} has no certain step: it could {} from {} to {}, depending on when {} ticks", name,
            is_function(tick) ? "join in any step" : "resume in any step",
            word_for(step_at_rank(guarantees.range_of(tick).start)),
            word_for(step_at_rank(guarantees.range_of(tick).end)), culprit));
        const ObjectId owner = scenario_.ticks[tick].delay.owner;
        if (is_function(tick)) {
            const bool could_wait =
                tick == wanted_.later && is_function(wanted_.earlier) && !step->waits_may_differ;
            advice_.mend =
                could_wait ? advice_.mend
                           : fmt::format(
                                 "spawn or enable {} a frame sooner, and then order the two", name);
        } else if (tick == wanted_.earlier && step->culprit != owner &&
                   is_function(step->culprit) && guarantees.has_turn(owner) &&
                   guarantees.latest_end_of(owner) < step_of_tick(wanted_.later)) {
            advice_.mend = advise_wait(scenario_, {step->culprit, owner});
        }
    }

    // The waits through which a function inherits its end group (T4), starting with its own.
    std::vector<Dependency> end_group_chain(const Visit* visit) const {
        std::vector<Dependency> chain;
        while (visit->end_group > std::max(visit->group, visit->own_end_group)) {
            const std::vector<Dependency> links = dependencies_.of(visit->tick);
            const auto source = std::ranges::find_if(links, [&](const Dependency& link) {
                return link.outcome == EdgeOutcome::Waited &&
                       dependencies_.visit_of(link.edge.prerequisite)->end_group ==
                           visit->end_group;
            });
            if (source == links.end()) {
                break;
            }
            chain.push_back(*source);
            visit = dependencies_.visit_of(source->edge.prerequisite);
        }
        return chain;
    }

    // Why the two steps do not give the wanted order, unless they are one step.
    void add_step_causes() {
        const Step first = step_of_tick(wanted_.earlier);
        const Step second = step_of_tick(wanted_.later);
        if (second < first) {
            advice_.causes.push_back(
                fmt::format("{} runs in {}, earlier in the frame than {} in {}", later_,
                            word_for(second), earlier_, word_for(first)));
            return;
        }
        const Visit* visit = dependencies_.visit_of(wanted_.earlier);
        const Step end = view_.guarantees().latest_end_of(wanted_.earlier);
        if (first == second || visit == nullptr || end < second ||
            view_.guarantees().uncertain_step_of(wanted_.earlier) != nullptr) {
            return;
        }
        const std::vector<Dependency> chain = end_group_chain(visit);
        std::string why = fmt::format("its end group is {}", word_for(visit->end_group));
        if (!chain.empty()) {
            why = fmt::format("it inherits the end group {} from {}", word_for(visit->end_group),
                              scenario_.names[chain.back().edge.prerequisite]);
        } else if (end != step_of(visit->end_group)) {
            why = dependencies_.path(visit->tick, visit->tick, effort_).empty() &&
                          !blocks(visit->end_group)
                      ? fmt::format("{} does not block", word_for(visit->end_group))
                      : "a dependency cycle could move it";
        }
        advice_.causes.push_back(fmt::format(
            "their groups do not settle it: {} need not end before {} is over, because {}",
            earlier_, word_for(end), why));
        add_links(chain);
    }

    // Only tick functions take part in dependencies, so the rest are ordered by their steps alone.
    void across_steps() {
        add_step_causes();
        const ObjectId other = is_function(wanted_.earlier) ? wanted_.later : wanted_.earlier;
        advice_.causes.push_back(fmt::format("{} is {}, which takes no part in dependencies",
                                             scenario_.names[other],
                                             describe(scenario_.ticks[other].kind)));
        const Step first = step_of_tick(wanted_.earlier);
        const Step second = step_of_tick(wanted_.later);
        if (is_function(wanted_.earlier)) {
            add_links(dependencies_.moved_by(wanted_.earlier));
            advice_.mend = fmt::format("move the work of {} to a tick function that depends on {}",
                                       later_, earlier_);
            if (second > Step::PostPhysics) {
                advice_.mend +=
                    fmt::format(", or have {} start and end by {}", earlier_,
                                second > Step::LastDemotable ? "LastDemotable" : "PostPhysics");
            }
        } else if (view_.guarantees().latest_end_of(wanted_.earlier) >= Step::PostUpdateWork ||
                   first >= Step::PostUpdateWork) {
            advice_.mend = call_directly();
        } else if (is_function(wanted_.later)) {
            advice_.mend = fmt::format("give {} 'group: PostUpdateWork'", later_);
        } else {
            advice_.mend = fmt::format(
                "move the work of {} to a tick function with 'group: PostUpdateWork'", later_);
        }
    }

    // A chain from `wanted.earlier` to `wanted.later` of only the edges that the engine adds.
    std::vector<Dependency> engine_chain() const {
        std::map<ObjectId, Dependency> reached_by;
        std::vector<ObjectId> queue{wanted_.earlier};
        for (std::size_t next = 0; next < queue.size() && next < effort_; ++next) {
            for (const Dependency& link : dependencies_.of(queue[next])) {
                if (!is_removable(link.edge) &&
                    reached_by.emplace(link.edge.prerequisite, link).second) {
                    queue.push_back(link.edge.prerequisite);
                }
            }
        }
        std::vector<Dependency> chain;
        for (ObjectId tick = wanted_.later; tick != wanted_.earlier && reached_by.contains(tick);
             tick = chain.back().dependant) {
            chain.push_back(reached_by.at(tick));
        }
        std::ranges::reverse(chain);
        return chain;
    }

    // The one that should go first depends on the other.
    void against_a_chain(bool is_cycle, const std::string& add) {
        if (std::vector<Dependency> hidden = engine_chain(); !hidden.empty()) {
            advice_.opposing_chain = std::move(hidden);
        }
        add_links(advice_.opposing_chain);
        const auto written = std::ranges::find_if(
            advice_.opposing_chain, [](const Dependency& link) { return is_removable(link.edge); });
        if (written == advice_.opposing_chain.end()) {
            advice_.engine_opposes = true;
            advice_.mend = fmt::format(
                "move the work of {0} to another tick that depends on {1}, since the engine itself "
                "makes {1} wait for {0}",
                later_, earlier_);
            return;
        }
        const std::string remove = fmt::format("remove the dependency of {} on {} ({})",
                                               scenario_.names[written->dependant],
                                               scenario_.names[written->edge.prerequisite],
                                               scenario_.source.describe_line(written->edge.place));
        advice_.mend = is_cycle ? fmt::format("break their cycle: {}", remove)
                                : fmt::format("first {}; then {}", remove, add);
    }

    void between_functions() {
        const std::vector<Dependency> chain =
            dependencies_.path(wanted_.later, wanted_.earlier, effort_);
        advice_.opposing_chain = dependencies_.path(wanted_.earlier, wanted_.later, effort_);
        const std::string add = advise_wait(scenario_, wanted_);
        add_links(chain);
        if (!advice_.opposing_chain.empty()) {
            against_a_chain(!chain.empty(), add);
            return;
        }
        advice_.mend = add;
        const Visit& first = *dependencies_.visit_of(wanted_.earlier);
        const Visit& second = *dependencies_.visit_of(wanted_.later);
        if (first.turns_before > second.turns_before) {
            // Joining late is beside the point if its own group would have put it later anyway.
            if (first.own_group > second.group) {
                advice_.causes.push_back(fmt::format(
                    "{} is in an earlier group ({}) than {} ({}), as in every frame in which both "
                    "tick",
                    later_, word_for(second.group), earlier_, word_for(first.own_group)));
                return;
            }
            advice_.causes.push_back(
                fmt::format("{} joined in mid-frame, after {} was planned", earlier_, later_));
            advice_.mend = fmt::format("spawn or enable {} a frame sooner{}", earlier_,
                                       chain.size() == 1 ? "" : fmt::format(", and {}", add));
            return;
        }
        advice_.has_broken_chain = !chain.empty();
        if (chain.empty()) {
            add_step_causes();
        } else if (std::ranges::all_of(chain, [](const Dependency& link) {
                       return link.outcome == EdgeOutcome::Waited;
                   })) {
            advice_.causes.emplace_back(
                "a link of this chain lies on a cycle, and may be the one that gives way");
        }
    }

    const Scenario& scenario_;
    const Dependencies& dependencies_;
    FrameView& view_;
    TickPair wanted_;
    std::size_t effort_;
    const std::string& earlier_;
    const std::string& later_;
    OrderAdvice advice_;
};

}  // namespace

OrderAdvice advise_on_order(const Scenario& scenario, const Dependencies& dependencies,
                            FrameView& view, TickPair wanted, std::size_t effort) {
    return OrderAdviser(scenario, dependencies, view, wanted, effort).advise();
}

bool is_removable(const Edge& edge) {
    return (edge.cause == EdgeCause::Declared || edge.cause == EdgeCause::Event) &&
           !edge.is_also_hidden;
}

std::string advise_wait(const Scenario& scenario, TickPair wanted) {
    const ObjectDeclaration& dependant = scenario.ticks[wanted.later];
    const std::string& later = scenario.names[wanted.later];
    const std::string& earlier = scenario.names[wanted.earlier];
    // The engine's own ticks have no line in the scenario to write it on.
    const bool is_engine_tick = later == "World:StartPhysics" ||
                                std::ranges::count(scenario.edges[dependant.prerequisites],
                                                   EdgeCause::EngineTick, &Edge::cause) > 0;
    if (is_engine_tick || is_from_class(scenario, wanted.earlier)) {
        return fmt::format("add an event with 'do: add_dependency, target: {}, depends_on: {}'",
                           yaml_scalar(later), yaml_scalar(earlier));
    }
    return advise_dependency(scenario, wanted.later, later, {earlier});
}

std::string advise_dependency(const Scenario& scenario, ObjectId dependant, std::string_view label,
                              const std::vector<std::string>& references) {
    const bool has_list =
        std::ranges::any_of(scenario.edges[scenario.ticks[dependant].prerequisites],
                            [](const Edge& edge) { return edge.cause == EdgeCause::Declared; });
    std::vector<std::string> names(references.size());
    std::ranges::transform(references, names.begin(), yaml_scalar);
    return fmt::format(
        "give {} 'depends_on: {}'{}", label,
        names.size() == 1 ? names.front() : fmt::format("[{}]", listed(names, names.size())),
        has_list ? ", besides those it has" : "");
}

}  // namespace ticksim
