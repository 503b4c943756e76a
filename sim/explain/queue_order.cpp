#include "sim/explain/queue_order.hpp"

#include <algorithm>
#include <set>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

// The tasks that shared a group's queues with one tick function.
class GroupQueue {
public:
    GroupQueue(const Scenario& scenario, const Dependencies& dependencies, const Visit& visit)
        : scenario_(scenario), dependencies_(dependencies) {
        const std::vector<Turn>& turns = dependencies.reasons().turns;
        const Turn& own = *std::ranges::find(turns, visit.tick, &Turn::tick);
        for (const Turn& turn : turns) {
            const Visit* planned = dependencies.visit_of(turn.tick);
            if (planned != nullptr && turn.step == own.step && turn.round == own.round) {
                in_turn_order_.push_back(planned);
            }
        }
    }

    // Of the tasks in this group that it waited for, the last to have its turn.
    std::optional<ObjectId> last_awaited_by(const Visit& visit) const {
        std::set<ObjectId> awaited;
        for (const Dependency& link : dependencies_.of(visit.tick)) {
            if (link.outcome == EdgeOutcome::Waited) {
                awaited.insert(link.edge.prerequisite);
            }
        }
        const auto last =
            std::find_if(in_turn_order_.rbegin(), in_turn_order_.rend(),
                         [&](const Visit* other) { return awaited.contains(other->tick); });
        return last == in_turn_order_.rend() ? std::nullopt : std::optional((*last)->tick);
    }

    // Reasons::visits is in the order of planning, so the addresses of two visits compare as that.
    const Visit* first_passed_by(const Visit& visit) const {
        const auto found =
            std::find_if(std::ranges::find(in_turn_order_, &visit), in_turn_order_.end(),
                         [&](const Visit* other) { return other < &visit; });
        return found == in_turn_order_.end() ? nullptr : *found;
    }

    const Visit* first_to_pass(const Visit& visit) const {
        const Visit* found = *std::ranges::find_if(
            in_turn_order_, [&](const Visit* other) { return other >= &visit; });
        return found == &visit ? nullptr : found;
    }

    // Why `ahead` ran before `behind`, which was planned first.
    std::string why_passed(const Visit& ahead, const Visit& behind) const {
        const std::string& name = scenario_.names[behind.tick];
        if (ahead.high_priority && !behind.high_priority) {
            return fmt::format("{} has high priority", scenario_.names[ahead.tick]);
        }
        if (const std::optional<ObjectId> awaited = last_awaited_by(behind)) {
            return fmt::format("{} had to wait for {}", name, scenario_.names[*awaited]);
        }
        return fmt::format("{} has a later end group, {}", name, word_for(behind.end_group));
    }

private:
    const Scenario& scenario_;
    const Dependencies& dependencies_;
    std::vector<const Visit*> in_turn_order_;
};

std::string how_it_was_planned(const Visit& visit) {
    if (visit.earliest_open != TickGroup::PrePhysics) {
        return "it joined in mid-frame, and such ticks are planned after the others";
    }
    return visit.was_due
               ? "its cooldown ended, and such ticks are planned after those that hold slots"
               : "ticks are planned in the order of their slots, each after its prerequisites";
}

}  // namespace

Explanation why_queued_there(const Scenario& scenario, const Visit& visit,
                             const FrameContext& context, const TickHistory& history) {
    const GroupQueue queue(scenario, context.dependencies, visit);
    const std::optional<ObjectId> awaited = queue.last_awaited_by(visit);
    Explanation lines{awaited
                          ? fmt::format("it joined the back of the queue once {} had had its turn",
                                        scenario.names[*awaited])
                          : how_it_was_planned(visit)};
    if (visit.high_priority) {
        const auto set = history.latest(ChangeKind::PrioritySet, visit.changes_before);
        lines.push_back(fmt::format(
            "it has high priority ({}), and so goes ahead of others that are ready in its group",
            set ? "set by " + describe_cause(scenario, *set)
                : scenario.source.describe_line(scenario.ticks[visit.tick].place)));
    }
    if (const auto set_later = history.next(ChangeKind::PrioritySet, visit.changes_before)) {
        lines.push_back(
            fmt::format("its priority was set afterwards, once it had been planned, by {}",
                        describe_cause(scenario, *set_later)));
    }
    if (const Visit* passed = queue.first_passed_by(visit)) {
        lines.push_back(fmt::format("it runs before {}, which was planned first, because {}",
                                    scenario.names[passed->tick],
                                    queue.why_passed(visit, *passed)));
    }
    if (const Visit* passer = queue.first_to_pass(visit)) {
        lines.push_back(fmt::format("it runs after {}, which was planned later, because {}",
                                    scenario.names[passer->tick],
                                    queue.why_passed(*passer, visit)));
    }
    return lines;
}

}  // namespace ticksim
