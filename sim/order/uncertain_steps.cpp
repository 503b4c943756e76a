#include "sim/order/uncertain_steps.hpp"

#include <algorithm>
#include <tuple>

namespace ticksim {
namespace {

constexpr StepRank kFirstPlanning = step_rank(Step::PrePhysics);
constexpr StepRank kLatent = step_rank(Step::Latent);
constexpr StepRank kLastRound = step_rank(Step::NewlySpawned, kNewlySpawnedRounds - 1);

// Functions are planned between two steps, and a planning goes by the rank of the step after it.
// This is the one that takes in what is enabled in a step (T6).
StepRank planning_after(StepRank step) {
    if (step == step_rank(Step::DuringPhysics)) {
        return step_rank(Step::PostPhysics);
    }
    if (step >= kLatent && step <= step_rank(Step::PostUpdateWork)) {
        return step_rank(Step::LastDemotable);
    }
    return std::clamp(static_cast<StepRank>(step + 1), kFirstPlanning, kLastRound);
}

// The steps that a function of group `own` may run in, if it waits for nothing and is planned in
// one of these plannings.
StepRange steps_if_planned_in(StepRange plannings, TickGroup own) {
    const auto group_after = [own](StepRank planning) {
        TickGroup open = TickGroup::PrePhysics;
        while (open != TickGroup::NewlySpawned && step_rank(step_of(open)) < planning) {
            open = next_group(open);
        }
        return start_group(own, open);
    };
    return {std::max(plannings.start, step_rank(step_of(group_after(plannings.start)))),
            std::max(plannings.end, step_rank(step_of(over_after(group_after(plannings.end)))))};
}

StepRange spanning(StepRange a, StepRange b) {
    return {std::min(a.start, b.start), std::max(a.end, b.end)};
}

// A point in the frame: a tick, a step, or a planning.
struct FramePoint {
    StepRange range;
    std::optional<ObjectId> turn{};  // The tick, if it had a turn in this order of the frame.
    bool is_sure = true;             // It happens in every order.
};

// A planning has no step of its own, so its range is empty.
FramePoint point_of_plannings(StepRange plannings) {
    return {{plannings.start, static_cast<StepRank>(plannings.end - 1)}};
}

// One thing that one tick's events could do.
struct Touch {
    ObjectId by{};
    bool is_life_span = false;  // Then `by` is its actor.
    TickEffect effect{};
    std::optional<ObjectId> needs;

    bool operator==(const Touch&) const = default;
    bool is_by_same_tick(const Touch& other) const {
        return by == other.by && is_life_span == other.is_life_span;
    }
};

using EffectSet = std::uint8_t;

template <class... Effects>
constexpr EffectSet set_of(Effects... effects) {
    return static_cast<EffectSet>(((1U << static_cast<unsigned>(effects)) | ...));
}

constexpr EffectSet kStarting = set_of(TickEffect::Spawns, TickEffect::Starts);
constexpr EffectSet kStopping = set_of(TickEffect::Stops, TickEffect::Destroys);
constexpr EffectSet kOfLife = set_of(TickEffect::Spawns, TickEffect::Destroys);

// Whether effects of these kinds come to the same in any order.
bool do_commute(EffectSet effects) {
    return effects == set_of(TickEffect::Spawns) || (effects & ~kStopping) == 0 ||
           (effects & ~set_of(TickEffect::Starts, TickEffect::ListsOwner)) == 0;
}

// All that the frame's events could do to one function, timer or delay.
struct Touched {
    std::vector<Touch> touches;
    EffectSet effects = 0;

    // The first planning that may visit it as a prerequisite of a function with an uncertain step.
    // If it is still disabled then, it has no tick in this frame (T6).
    StepRank visited_from = kStepRanks;
    ObjectId visitor{};
};

// Of the touches that may come before some point.
struct TouchesBefore {
    std::optional<ObjectId> culprit;  // If another order could leave things otherwise by then.
    EffectSet effects = 0;
    std::optional<Touch> only_by;        // If one tick makes them all.
    StepRange plannings{kLastRound, 0};  // That follow those which start it.
    bool are_all_sure = true;
    bool may_lack_need = false;
    std::optional<ObjectId>
        in_several_steps;  // A tick that may come before a planning, or after it.

    bool has(EffectSet any) const { return (effects & any) != 0; }
};

// It starts from the guarantees as they seem, and takes away from them until what is left holds.
// Each doubt can bring more: what an uncertain tick enables is uncertain too.
class UncertainStepFinder {
public:
    UncertainStepFinder(const Frame& frame, const World& world, SpawnPools& pools,
                        Guarantees& guarantees)
        : frame_(frame),
          world_(world),
          scenario_(world.scenario()),
          reasons_(world.reasons()),
          guarantees_(guarantees),
          reach_(frame, world, pools) {}

    void find() {
        constexpr int kMostPasses = 24;
        read_frame();
        for (int pass = 0; std::exchange(has_changed_, false); ++pass) {
            looked_at_.clear();
            const UncertainSteps before = uncertain_;
            if (pass == kMostPasses) {
                doubt_everything();
            } else {
                judge_everything();
            }
            if (uncertain_ != before) {
                guarantees_.read(scenario_, reasons_, uncertain_);
            }
        }
    }

private:
    void read_frame() {
        for (std::uint32_t number = 0; number < reasons_.turns.size(); ++number) {
            const Turn& turn = reasons_.turns[number];
            if (turn.ticked && guarantees_.turn_of(turn.tick) == number) {
                add_touches(turn.tick, false);
            }
            if (turn.dt_source == DtSource::Duration) {
                delays_.insert(turn.tick);
            }
        }
        std::set<ObjectId> life_spans;
        for (const EventRecord& record : frame_.events) {
            if (record.life_span_of && life_spans.insert(*record.life_span_of).second) {
                add_touches(*record.life_span_of, true);
            }
        }
        for (const Visit& visit : reasons_.visits) {
            if (visit.has_task && visit.earliest_open != TickGroup::PrePhysics) {
                late_.insert(visit.tick);
                stand_ins_with_turn_.insert(reach_.stand_in_for(visit.tick));
            }
        }
        for (const ObjectId delay : delays_) {
            if (const ObjectId owner = scenario_.ticks[delay].delay.owner;
                !guarantees_.has_turn(owner)) {
                stand_ins_with_turn_.erase(reach_.stand_in_for(owner));
            }
        }
        for (const WorldChange& change : reasons_.changes) {
            if (change.kind == ChangeKind::Started && delays_.contains(*change.tick)) {
                first_starts_.try_emplace(*change.tick, &change);
            }
        }
    }

    void add_touches(ObjectId by, bool is_life_span) {
        for (const EventEffect& effect :
             is_life_span ? reach_.of_life_span(by) : reach_.of_tick(by)) {
            // What a tick does to itself comes too late to matter, and so does what a delay does
            // to the others of its owner.
            const ObjectDeclaration& own = scenario_.ticks[by];
            const ObjectDeclaration& target = scenario_.ticks[effect.target];
            const bool is_sibling = own.kind == ObjectKind::Delay && target.kind == own.kind &&
                                    own.delay.owner == target.delay.owner &&
                                    effect.effect != TickEffect::Destroys;
            if (!is_life_span && effect.effect != TickEffect::Spawns &&
                (effect.target == by || is_sibling)) {
                continue;
            }
            Touched& touched = touched_[reach_.stand_in_for(effect.target)];
            const Touch touch{by, is_life_span, effect.effect, effect.needs};
            if (touched.touches.empty() || touched.touches.back() != touch) {
                touched.touches.push_back(touch);
                touched.effects |= set_of(effect.effect);
                has_early_touch_ = has_early_touch_ || point_of(touch).range.start < kFirstPlanning;
            }
        }
    }

    // Null if nothing touches it.
    Touched* touched(ObjectId id) {
        const auto found = touched_.find(reach_.stand_in_for(id));
        return found == touched_.end() ? nullptr : &found->second;
    }

    const Turn* turn_of(ObjectId id) const {
        return guarantees_.has_turn(id) ? &reasons_.turns[guarantees_.turn_of(id)] : nullptr;
    }

    FramePoint point_of(ObjectId tick) const {
        return guarantees_.has_turn(tick)
                   ? FramePoint{guarantees_.range_of(tick), tick, !unsure_.contains(tick)}
                   : FramePoint{without_turn_.at(tick), std::nullopt, false};
    }

    FramePoint point_of(const Touch& touch) const {
        constexpr StepRank kTimers = step_rank(Step::Timers);
        return touch.is_life_span ? FramePoint{{kTimers, kTimers}} : point_of(touch.by);
    }

    bool is_before(const FramePoint& a, const FramePoint& b) const {
        return a.range.end < b.range.start ||
               (a.turn && b.turn && guarantees_.is_guaranteed(*a.turn, *b.turn));
    }

    bool are_ordered(const Touch& a, const Touch& b) const {
        return a.is_by_same_tick(b) || is_before(point_of(a), point_of(b)) ||
               is_before(point_of(b), point_of(a));
    }

    // Whether what it needs may be alive at its turn in one order, and not in another.
    bool may_lack_need(const Touch& touch) {
        const Touched* needed = touch.needs ? touched(*touch.needs) : nullptr;
        return needed != nullptr && (needed->effects & kOfLife) != 0 &&
               std::ranges::any_of(needed->touches, [&](const Touch& other) {
                   return (set_of(other.effect) & kOfLife) != 0 && !other.is_by_same_tick(touch) &&
                          !is_before(point_of(touch), point_of(other)) &&
                          !(point_of(other).is_sure && are_ordered(touch, other));
               });
    }

    // One of two touches whose order matters and is luck. Among very many, there is taken to be
    // one.
    std::optional<ObjectId> find_race(std::span<const Touch> touches) const {
        constexpr std::size_t kMostToPair = 40;
        for (const Touch& a : touches) {
            for (const Touch& b : touches) {
                if (!a.is_by_same_tick(b) &&
                    (touches.size() > kMostToPair ||
                     (!do_commute(set_of(a.effect, b.effect)) && !are_ordered(a, b)))) {
                    return b.by;
                }
            }
        }
        return std::nullopt;
    }

    TouchesBefore touches_before(const Touched& touched, const FramePoint& point) {
        TouchesBefore found;
        std::vector<Touch> touches;
        for (const Touch& touch : touched.touches) {
            const FramePoint own = point_of(touch);
            if ((point.turn && own.turn == point.turn) || is_before(point, own)) {
                continue;
            }
            const bool may_lack = may_lack_need(touch);
            if (!found.culprit && (!own.is_sure || may_lack || !is_before(own, point))) {
                found.culprit = touch.by;
            }
            const StepRange plannings{planning_after(own.range.start),
                                      planning_after(own.range.end)};
            if ((set_of(touch.effect) & kStarting) != 0) {
                found.plannings = spanning(found.plannings, plannings);
            }
            found.effects |= set_of(touch.effect);
            found.are_all_sure = found.are_all_sure && own.is_sure;
            found.may_lack_need = found.may_lack_need || may_lack;
            found.in_several_steps =
                plannings.start != plannings.end ? touch.by : found.in_several_steps;
            touches.push_back(touch);
        }
        if (!touches.empty() && std::ranges::all_of(touches, [&](const Touch& touch) {
                return touch.is_by_same_tick(touches.front());
            })) {
            found.only_by = touches.front();
        } else if (!found.culprit && !do_commute(found.effects)) {
            found.culprit = find_race(touches);
        }
        return found;
    }

    // A thousand new copies of a class ask the same.
    TouchesBefore touches_before_planning(const Touched* touched, StepRange plannings) {
        if (touched == nullptr) {
            return {};
        }
        const auto [entry, is_new] =
            looked_at_.try_emplace({touched, plannings.start, plannings.end});
        if (is_new) {
            entry->second = touches_before(*touched, point_of_plannings(plannings));
        }
        return entry->second;
    }

    std::optional<ObjectId> culprit_before(const Touched* touched, const FramePoint& point) {
        return touched != nullptr ? touches_before(*touched, point).culprit : std::nullopt;
    }

    // It runs in some orders and not in others. `range` is for one that had no turn in this order.
    void doubt_that_it_runs(ObjectId id, ObjectId culprit, StepRange range) {
        const Turn* turn = turn_of(id);
        if (turn == nullptr) {
            StepRange& known = without_turn_.try_emplace(id, range).first->second;
            has_changed_ = std::exchange(known, spanning(known, range)) != spanning(known, range) ||
                           has_changed_;
        }
        if (unsure_.try_emplace(id, culprit).second) {
            has_changed_ = true;
            if (turn == nullptr || !turn->ticked) {
                new_touchers_.push_back(id);
            }
        }
    }

    void doubt_step(ObjectId id, const UncertainStep& step) {
        const auto [entry, is_new] = uncertain_.try_emplace(id, step);
        const UncertainStep known = entry->second;
        entry->second = {spanning(known.range, step.range),
                         known.waits_may_differ || step.waits_may_differ,
                         known.joiner_may_differ || step.joiner_may_differ, known.culprit};
        has_changed_ = has_changed_ || is_new || entry->second != known;
        doubt_that_it_runs(id, step.culprit, {});
    }

    void judge_everything() {
        for (const Visit& visit : reasons_.visits) {
            if (visit.has_task &&
                (has_early_touch_ || visit.earliest_open != TickGroup::PrePhysics)) {
                judge_plan(visit);
            }
        }
        for (const ObjectId id : late_) {
            judge_turn(id, touched(id));
        }
        for (const ObjectId id : delays_) {
            judge_delay(id, touched(id));
        }
        for (auto& [id, touches] : touched_) {
            const ObjectKind kind = scenario_.ticks[id].kind;
            if (kind == ObjectKind::Timer) {
                judge_timer(id, touches);
            } else if (kind == ObjectKind::Delay) {
                judge_delay(id, &touches);
            } else if (kind == ObjectKind::Finished) {
                judge_finish(id, &touches);
            } else if (guarantees_.has_turn(id)) {
                judge_turn(id, &touches);
            } else if (!stand_ins_with_turn_.contains(id) && world_.function(id).can_register()) {
                judge_absence(id, touches);
            }
        }
        for (const auto& [id, culprit] : unsure_) {
            if (scenario_.ticks[id].timeline) {
                judge_finish(finished_of(id), nullptr);
            }
        }
        for (const ObjectId id : std::exchange(new_touchers_, {})) {
            add_touches(id, false);
        }
    }

    // A frame whose doubts will not settle.
    void doubt_everything() {
        for (const Turn& turn : reasons_.turns) {
            if (late_.contains(turn.tick) || delays_.contains(turn.tick) ||
                (has_early_touch_ && is_tick_function(scenario_.ticks[turn.tick].kind))) {
                doubt_step(turn.tick, {{kFirstPlanning, kLastRound}, true, true, turn.tick});
            }
        }
        has_changed_ = false;
    }

    // A function with a task runs unless it has been stopped by its turn.
    void judge_turn(ObjectId id, const Touched* touches) {
        if (touches != nullptr && (touches->effects & kStopping) != 0 && !unsure_.contains(id)) {
            const TouchesBefore before = touches_before(*touches, point_of(id));
            if (before.culprit && before.has(kStopping)) {
                doubt_that_it_runs(id, *before.culprit, {});
            }
        }
    }

    // A function that had no task might have got one.
    void judge_absence(ObjectId id, const Touched& touches) {
        const TouchesBefore all = touches_before_planning(&touches, {kStepRanks, kStepRanks});
        const bool may_be_reordered =
            all.in_several_steps && !all.only_by && !do_commute(all.effects);
        if (all.has(kStarting) &&
            (all.culprit || may_be_reordered || touches.visited_from < kStepRanks)) {
            doubt_that_it_runs(id, all.culprit.value_or(touches.touches.front().by),
                               {all.plannings.start, kLastRound});
            for (const Edge& edge : world_.prerequisites(id)) {
                note_visit(edge.prerequisite, id, all.plannings.start);
            }
        }
    }

    void judge_timer(ObjectId id, const Touched& touches) {
        constexpr StepRange kTimers{step_rank(Step::Timers), step_rank(Step::Timers)};
        // Only a timer for the next tick fires in the frame in which its actor is spawned.
        if (touches.effects != set_of(TickEffect::Spawns) || scenario_.ticks[id].timer.next_tick) {
            if (const std::optional<ObjectId> culprit = culprit_before(&touches, {kTimers})) {
                doubt_that_it_runs(id, *culprit, kTimers);
            }
        }
    }

    // A Timeline finishes only in its own tick, so the doubt is never in which step (C8).
    void judge_finish(ObjectId id, const Touched* touches) {
        const ObjectId timeline = scenario_.ticks[id].delay.owner;
        if (unsure_.contains(timeline)) {
            doubt_that_it_runs(id, unsure_.at(timeline), point_of(timeline).range);
        } else if (guarantees_.has_turn(timeline)) {
            if (const std::optional<ObjectId> culprit =
                    culprit_before(touches, point_of(timeline))) {
                doubt_that_it_runs(id, *culprit, point_of(timeline).range);
            }
        }
    }

    // Whether it was waiting already, or is sure to be started by the time that its owner ticks.
    bool has_settled_start(ObjectId delay, const Turn& turn) const {
        const auto start = first_starts_.find(delay);
        if (start == first_starts_.end() ||
            start->second - reasons_.changes.data() >= turn.changes_before) {
            return true;
        }
        const Cause& cause = start->second->cause;
        const ObjectId owner = scenario_.ticks[delay].delay.owner;
        if (!turn.is_inside_owner || point_of(owner).range.end > kLatent) {
            return false;
        }
        if (cause.by && cause.trigger != Trigger::Tick) {
            return scenario_.ticks[*cause.by].actor == scenario_.ticks[delay].actor;
        }
        return !cause.by || cause.by == owner ||
               (point_of(*cause.by).is_sure && is_before(point_of(*cause.by), point_of(owner)));
    }

    // What could keep a delay's owner from ticking on its side of the Latent step.
    std::optional<ObjectId> culprit_of_owner(ObjectId owner) {
        const StepRange range = point_of(owner).range;
        const Touched* touches = touched(owner);
        // If it is destroyed its delays do not resume at all, which changes no step.
        const bool may_only_be_destroyed =
            guarantees_.has_turn(owner) && !uncertain_.contains(owner) &&
            (touches == nullptr || (touches->effects & set_of(TickEffect::Stops)) == 0);
        if (range.start < kLatent && unsure_.contains(owner) && !may_only_be_destroyed) {
            return unsure_.at(owner);
        }
        return range.start < kLatent && range.end > kLatent ? std::optional(owner) : std::nullopt;
    }

    // C2.
    void judge_delay(ObjectId id, const Touched* touches) {
        const DelaySettings& settings = scenario_.ticks[id].delay;
        const Turn* turn = turn_of(id);
        const Turn* owner_turn = turn_of(settings.owner);
        const ObjectId owner_id =
            owner_turn != nullptr ? settings.owner : reach_.stand_in_for(settings.owner);
        const bool owner_may_tick =
            (owner_turn != nullptr && owner_turn->ticked) || unsure_.contains(owner_id);
        const FramePoint latent{{kLatent, kLatent}};
        const FramePoint owner = owner_may_tick ? point_of(owner_id) : latent;
        const StepRange range = spanning(owner.range, latent.range);

        std::optional<ObjectId> race = culprit_before(touches, owner);
        race = race ? race : culprit_before(touches, latent);
        const bool may_be_put_off =
            settings.retriggerable ||
            (touches != nullptr && (touches->effects & set_of(TickEffect::Destroys)) != 0);
        if (race && turn != nullptr && has_settled_start(id, *turn)) {
            if (may_be_put_off) {
                doubt_that_it_runs(id, *race, range);
            }
            race.reset();
        }
        const std::optional<ObjectId> culprit =
            race || !owner_may_tick ? race : culprit_of_owner(owner_id);
        if (culprit && turn != nullptr && owner_may_tick) {
            const bool follows_owner = owner_turn != nullptr && owner.range.end < kLatent &&
                                       !uncertain_.contains(settings.owner);
            doubt_step(id,
                       {.range = range, .waits_may_differ = !follows_owner, .culprit = *culprit});
        } else if (culprit && (may_be_put_off || settings.duration <= frame_.delta)) {
            doubt_that_it_runs(id, *culprit, range);
        }
    }

    void note_visit(ObjectId prerequisite, ObjectId visitor, StepRank planning) {
        Touched* touches = touched(prerequisite);
        if (touches != nullptr && (touches->effects & set_of(TickEffect::Starts)) != 0 &&
            !is_planned_at_start(prerequisite) && planning < touches->visited_from) {
            touches->visited_from = planning;
            touches->visitor = visitor;
            has_changed_ = true;
        }
    }

    bool is_planned_at_start(ObjectId id) const {
        return guarantees_.has_turn(id) && !late_.contains(id) && !uncertain_.contains(id);
    }

    // The plannings that may take a function in, given the one that did.
    StepRange plannings_of(const Touched* touches, StepRange plannings) {
        for (StepRange tried{}; std::exchange(tried, plannings) != plannings;) {
            TouchesBefore before = touches_before_planning(touches, plannings);
            if (!before.culprit && !before.in_several_steps) {
                break;
            }
            if (!before.are_all_sure || (before.effects & ~kStarting) != 0) {
                // A start may come to nothing, and then a later one counts.
                before = touches_before_planning(touches, {kStepRanks, kStepRanks});
            }
            plannings = spanning(plannings, before.plannings);
        }
        return plannings;
    }

    // Whether the two are always planned together: one tick makes both join, or they are one actor.
    bool join_together(ObjectId id, const TouchesBefore& own, ObjectId other, StepRange plannings) {
        const Touched* touches = touched(other);
        const TouchesBefore before = touches_before_planning(touches, plannings);
        if (touches == nullptr || before.may_lack_need || touches->visited_from < kStepRanks) {
            return false;
        }
        return (own.only_by && before.only_by && own.only_by->is_by_same_tick(*before.only_by)) ||
               (reach_.is_new(id) && scenario_.ticks[id].actor == scenario_.ticks[other].actor &&
                (before.effects & ~kOfLife) == 0);
    }

    // What could make a prerequisite hold its dependant back in one order, and not in another.
    std::optional<ObjectId> culprit_of_prerequisite(ObjectId id, StepRange plannings) {
        // One that has its task keeps it when it is disabled, unless that unregisters it (T10).
        EffectSet effects = kStarting | kStopping;
        if (is_planned_at_start(id)) {
            effects =
                scenario_.ticks[id].distance_from_mesh > 0 ? effects : set_of(TickEffect::Destroys);
        } else if (uncertain_.contains(id) || without_turn_.contains(id)) {
            return unsure_.at(id);
        }
        const TouchesBefore before = touches_before_planning(touched(id), plannings);
        return before.has(effects) ? before.culprit : std::nullopt;
    }

    // T4 and T6.
    void judge_plan(const Visit& visit) {
        const StepRank planning = visit.earliest_open == TickGroup::PostUpdateWork
                                      ? kLatent
                                      : step_rank(step_of(visit.earliest_open),
                                                  visit.earliest_open == TickGroup::NewlySpawned
                                                      ? turn_of(visit.tick)->round
                                                      : 0);
        const Touched* touches = touched(visit.tick);
        const StepRange plannings = plannings_of(touches, {planning, planning});
        const TouchesBefore own = touches_before_planning(touches, plannings);
        const bool may_be_edited =
            own.culprit &&
            (own.may_lack_need || (own.has(set_of(TickEffect::Edits)) && !own.only_by));
        std::optional<ObjectId> culprit = own.culprit ? own.culprit : own.in_several_steps;
        UncertainStep step{.range = steps_if_planned_in(
                               plannings, may_be_edited ? TickGroup::PrePhysics : visit.own_group),
                           .waits_may_differ = may_be_edited,
                           .joiner_may_differ = culprit && !own.only_by};
        if (touches != nullptr &&
            touches->visited_from < plannings.end + (own.has(set_of(TickEffect::Edits)) ? 1 : 0)) {
            culprit = culprit.value_or(touches->visitor);
            step.waits_may_differ = true;
        }
        std::vector<ObjectId> apart;
        for (const EdgeReason& reason : reasons_.edges[visit.edges]) {
            const ObjectId other = reason.edge.prerequisite;
            if (!join_together(visit.tick, own, other, plannings)) {
                apart.push_back(other);
                if (const std::optional<ObjectId> found =
                        culprit_of_prerequisite(other, plannings)) {
                    culprit = culprit.value_or(*found);
                    step.waits_may_differ = true;
                }
            } else if (const auto doubt = uncertain_.find(other); doubt != uncertain_.end()) {
                culprit = culprit.value_or(doubt->second.culprit);
                step.range.end = std::max(step.range.end, doubt->second.range.end);
                step.waits_may_differ = step.waits_may_differ || doubt->second.waits_may_differ;
            }
        }
        if (!culprit) {
            return;
        }
        step.culprit = *culprit;
        step.range.end = step.waits_may_differ ? kLastRound : step.range.end;
        doubt_step(visit.tick, step);
        for (const Touch& touch :
             may_be_edited ? std::span(touches->touches) : std::span<const Touch>{}) {
            apart.push_back(touch.needs.value_or(visit.tick));
        }
        for (const ObjectId other : apart) {
            note_visit(other, visit.tick, plannings.start);
        }
    }

    const Frame& frame_;
    const World& world_;
    const Scenario& scenario_;
    const Reasons& reasons_;
    Guarantees& guarantees_;
    EventReach reach_;

    // Of this order of the frame.
    std::set<ObjectId> late_;
    std::set<ObjectId> stand_ins_with_turn_;
    std::set<ObjectId> delays_;  // That resumed.
    std::map<ObjectId, const WorldChange*> first_starts_;

    std::map<ObjectId, Touched> touched_;
    bool has_early_touch_ = false;  // Before the first planning, which is then in doubt too.
    std::map<std::tuple<const Touched*, StepRank, StepRank>, TouchesBefore> looked_at_;

    UncertainSteps uncertain_;
    std::map<ObjectId, ObjectId> unsure_;         // Each that may or may not run, with its culprit.
    std::map<ObjectId, StepRange> without_turn_;  // Those of them that had no turn.
    std::vector<ObjectId> new_touchers_;
    bool has_changed_ = true;
};

}  // namespace

void allow_for_uncertain_steps(const Frame& frame, const World& world, SpawnPools& pools,
                               Guarantees& guarantees) {
    const Reasons& reasons = world.reasons();
    // A paused frame has all its tick functions, and their delays, in one step.
    if (frame.paused || frame.repeats_ticks) {
        return;
    }
    const bool has_late =
        !reasons.visits.empty() && reasons.visits.back().earliest_open != TickGroup::PrePhysics;
    const bool has_early_event = std::ranges::any_of(frame.events, [&](const EventRecord& event) {
        return event.ticks_before > 0 &&
               frame.ticks[event.ticks_before - 1].step < Step::PrePhysics;
    });
    if (has_late || has_early_event || std::ranges::any_of(reasons.turns, [](const Turn& turn) {
            return turn.dt_source == DtSource::Duration;
        })) {
        UncertainStepFinder(frame, world, pools, guarantees).find();
    }
}

}  // namespace ticksim
