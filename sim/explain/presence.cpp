// Why something that ticked had its group, its place and its dt.
#include <algorithm>
#include <set>

#include "sim/base/text.hpp"
#include "sim/explain/causes.hpp"
#include "sim/model/spawning.hpp"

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

// Why a tick function had its place among the others of its group: how it entered the queue, and
// why it passed, or was passed by, those that were planned on the other side of it.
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

std::string_view describe_object_step(Step step) {
    switch (step) {
        case Step::NetReceive:
            return "NetReceive is the first step of a frame, where RPCs and OnRep functions run";
        case Step::PreActorTick:
            return "PreActorTick runs just before the tick groups";
        case Step::PostActorTick:
            return "PostActorTick runs just after the tick groups";
        case Step::NetSend:
            return "NetSend follows the tick groups and PostActorTick";
        case Step::Engine:
            return "a tickable that names no world runs after the whole world has ticked";
        case Step::Latent:
            return "a delay that did not count down right after its owner's tick does so in "
                   "Latent, between PostPhysics and the timers";
        default:
            return "timers, then tickables, then camera managers run between PostPhysics and "
                   "PostUpdateWork";
    }
}

// Adds the lines of the explanation, one subject at a time.
struct PresenceWording {
    const Scenario& scenario;
    const Turn& turn;
    const FrameContext& context;
    const TickHistory& history;
    Explanation lines;

    const ObjectDeclaration& declared() const { return scenario.ticks[turn.tick]; }
    std::uint32_t position() const { return context.view.first_tick_of(turn.tick); }
    std::string line_of(ObjectId tick) const {
        return scenario.source.describe_line(scenario.ticks[tick].place);
    }

    // What set something, or else the line that declares it.
    std::string origin_of(ChangeKind kind, std::uint32_t changes_before) const {
        const auto set = history.latest(kind, changes_before);
        return set ? describe_cause(scenario, *set) : line_of(turn.tick);
    }

    void add_step() {
        if (declared().kind == ObjectKind::Finished) {
            lines.push_back(
                fmt::format("group: {} has played to its end, so this is part of its tick",
                            scenario.names[declared().delay.owner]));
        } else if (turn.is_inside_owner) {
            lines.push_back(
                fmt::format("group: a delay counts down right after its owner ticks, so it resumes "
                            "as part of the tick of {}",
                            scenario.names[declared().delay.owner]));
        } else if (turn.step == Step::Paused) {
            lines.emplace_back(
                "group: the game is paused and it ticks 'when_paused'; groups, priorities and "
                "dependencies do not apply");
        } else {
            lines.push_back(fmt::format("group: {}{} ({})",
                                        context.frame().paused ? "it runs in a pause too; " : "",
                                        describe_object_step(turn.step), line_of(turn.tick)));
        }
    }

    void add_group(const Visit& visit) {
        const std::string own = fmt::format("group: its own is {} ({})", word_for(visit.own_group),
                                            origin_of(ChangeKind::GroupSet, visit.changes_before));
        if (visit.group == visit.own_group) {
            lines.push_back(own);
            return;
        }
        lines.push_back(fmt::format("{}, but it is moved to {}:", own, word_for(visit.group)));
        append_lines(lines, describe_move(scenario, context.dependencies, turn.tick), "  ");
        const std::vector<Dependency> chain = context.dependencies.moved_by(turn.tick);
        const Visit& origin =
            chain.empty() ? visit : *context.dependencies.visit_of(chain.back().edge.prerequisite);
        const std::string& name = scenario.names[origin.tick];
        if (origin.group == origin.own_group) {
            lines.push_back(
                fmt::format("  that is the own group of {} ({})", name, line_of(origin.tick)));
            return;
        }
        lines.push_back(fmt::format(
            "  {} joined in mid-frame{}, when {} was the first group left for it", name,
            chain.empty() ? " by " + origin_of(ChangeKind::Enabled, visit.changes_before) : "",
            word_for(origin.group)));
    }

    void add_end_group(const Visit& visit) {
        if (visit.end_group == visit.group) {
            return;
        }
        std::string origin = origin_of(ChangeKind::EndGroupSet, visit.changes_before);
        for (const Dependency& link : context.dependencies.of(turn.tick)) {
            if (visit.end_group > visit.own_end_group && link.outcome == EdgeOutcome::Waited &&
                context.dependencies.visit_of(link.edge.prerequisite)->end_group >=
                    visit.end_group) {
                origin = fmt::format("inherited from {}, which it waits for",
                                     scenario.names[link.edge.prerequisite]);
                break;
            }
        }
        lines.push_back(
            fmt::format("  it need not end before {} ({})", word_for(visit.end_group), origin));
    }

    void add_place() {
        const Frame& frame = context.frame();
        lines.push_back(fmt::format("place: number {} of {}", position() + 1, frame.ticks.size()));
        if (position() > 0) {
            const ObjectId previous = frame.ticks[position() - 1].tick;
            lines.back() += fmt::format(", after {}, which is {}", scenario.names[previous],
                                        context.view.guarantees().is_guaranteed(previous, turn.tick)
                                            ? "guaranteed"
                                            : "only luck");
        }
    }

    void add_dependencies() {
        constexpr std::size_t kMostListed = 20;
        Explanation links;
        for (const Dependency& link : context.dependencies.of(turn.tick)) {
            links.push_back(
                fmt::format("{}{}{}", describe_with_outcome(scenario, link),
                            link.outcome == EdgeOutcome::Waited ? ", and waits for it" : "",
                            context.frame().paused ? ", which a pause ignores" : ""));
        }
        if (const std::size_t count = links.size(); count > kMostListed) {
            links.resize(kMostListed);
            links.push_back(
                fmt::format("and {} more; name one as well to ask about it", count - kMostListed));
        }
        const std::vector<DroppedEdge> dropped = is_from_class(scenario, turn.tick)
                                                     ? dropped_edges_of(scenario, *declared().actor)
                                                     : scenario.dropped_edges;
        for (const auto& [dependant, edge] : dropped) {
            if (dependant == turn.tick && links.size() < 2 * kMostListed) {
                links.push_back(describe(scenario, {turn.tick, edge, std::nullopt}) +
                                ", which can never tick, so that is dropped");
            }
        }
        append_lines(lines, links, "  ");
        append_lines(lines, describe_cycle(scenario, context.dependencies, turn.tick), "  ");
    }

    std::string dt_source() const {
        switch (turn.dt_source) {
            case DtSource::Delta:
                break;
            case DtSource::RawDelta:
                return "the frame's raw delta, which is neither dilated nor clamped";
            case DtSource::SinceLastTick:
                return "the time since it last ticked, in " +
                       scenario.clock.describe(history.last_tick().value());
            case DtSource::Rate:
                return declared().timer.next_tick ? "as a next-tick timer has no rate" : "its rate";
            case DtSource::Duration:
                return "its duration";
            case DtSource::Length:
                return "the length of its Timeline";
        }
        return "the frame's delta";
    }

    void add_dt() {
        const std::vector<TickRecord>& ticks = context.frame().ticks;
        lines.push_back(fmt::format("dt: {} s, {}", ticks[position()].dt, dt_source()));
        const auto calls = std::ranges::count(ticks, turn.tick, &TickRecord::tick);
        if (calls > 1) {
            lines.back() += fmt::format("; it fires {} times{}", calls,
                                        declared().timer.loop ? " to catch up" : "");
        }
        if (!declared().actor || declared().kind == ObjectKind::Finished) {
            return;
        }
        const auto set = history.latest(ChangeKind::DilationSet, turn.changes_before);
        const Dilation dilation =
            set ? set->change.dilation : scenario.actors[*declared().actor].time_dilation;
        if (dilation != Dilation{}) {
            lines.back() +=
                fmt::format("{} actor's time dilation of {}{}{}",
                            is_tick_function(declared().kind) ? ", times its" : "; its", dilation,
                            set ? fmt::format(" ({})", describe_cause(scenario, *set)) : "",
                            is_tick_function(declared().kind) ? "" : " has no effect on it");
        }
    }

    void add_starts() {
        const auto count = [&](ChangeKind kind) {
            return history.count_since_last_tick(kind, turn.changes_before);
        };
        lines.push_back("start: it was started by " +
                        origin_of(ChangeKind::Started, turn.changes_before));
        if (count(ChangeKind::Restarted) > 0) {
            lines.push_back(fmt::format("  it was restarted {}; last by {}",
                                        counted(count(ChangeKind::Restarted), "time"),
                                        origin_of(ChangeKind::Restarted, turn.changes_before)));
        }
        if (count(ChangeKind::StartIgnored) > 0) {
            lines.push_back(fmt::format(
                "  it ignored {}, because it was waiting and is not 'retriggerable'; last {}",
                counted(count(ChangeKind::StartIgnored), "further start"),
                origin_of(ChangeKind::StartIgnored, turn.changes_before)));
        }
    }

    // Only where the author has shown that they count on activation.
    void add_activation() {
        const auto latest = [&](ChangeKind kind) {
            return history.latest(kind, turn.changes_before);
        };
        if (history.is_active(turn.changes_before) ||
            (!latest(ChangeKind::DeactivateIgnored) && !latest(ChangeKind::Deactivated) &&
             !declared().auto_activate)) {
            return;
        }
        lines.emplace_back(
            "active: no, but an inactive component ticks for as long as its tick is enabled");
        if (const auto ignored = latest(ChangeKind::DeactivateIgnored)) {
            lines.push_back(fmt::format("  {} did nothing, because it was inactive already",
                                        describe_cause(scenario, *ignored)));
        }
    }
};

}  // namespace

Explanation why_present(const Scenario& scenario, ObjectId tick, const FrameContext& context,
                        const TickHistory& history) {
    const Turn& turn = *std::ranges::find(context.dependencies.reasons().turns, tick, &Turn::tick);
    PresenceWording wording{scenario, turn, context, history, {}};
    const Visit* visit = context.dependencies.visit_of(tick);
    if (visit != nullptr) {
        wording.add_group(*visit);
        wording.add_end_group(*visit);
    } else {
        wording.add_step();
    }
    wording.add_place();
    if (visit != nullptr) {
        append_lines(wording.lines, why_queued_there(scenario, *visit, context, history), "  ");
    }
    wording.add_dependencies();
    wording.add_dt();
    const ObjectKind kind = scenario.ticks[tick].kind;
    if (kind == ObjectKind::Timer || kind == ObjectKind::Delay) {
        wording.add_starts();
    } else if (kind == ObjectKind::Component) {
        wording.add_activation();
    }
    return wording.lines;
}

}  // namespace ticksim
