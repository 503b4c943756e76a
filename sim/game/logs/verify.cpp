#include "sim/game/logs/verify.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/base/strong_components.hpp"
#include "sim/base/text.hpp"
#include "sim/game/logs/event_targets.hpp"
#include "sim/game/logs/name_matcher.hpp"
#include "sim/model/groups.hpp"
#include "sim/model/spawning.hpp"
#include "sim/run/run.hpp"

namespace ticksim::enginelog {
namespace {

// What the scenario has one tick function do in the frame at hand.
struct ExpectedTick {
    const Visit* visit = nullptr;
    const Turn* turn = nullptr;
    bool is_enabled = false;  // When the frame was planned.
    bool on_interval = false;
    bool may_be_late = false;  // It may have joined in mid-frame (T6).
    TickGroup own_group{};
    TickGroup own_end_group{};
    Unsettled unsettled;
    bool is_complete = false;  // What the world says of it has been filled in too.

    bool ticks() const { return turn != nullptr && turn->ticked; }
    bool may_tick() const { return is_enabled || unsettled.presence; }
    TickGroup group() const { return turn != nullptr ? visit->group : own_group; }
};

// How often an interval ticked in the frames that were compared.
struct TickCount {
    std::uint64_t logged = 0;
    double expected = 0;
    std::uint64_t functions = 0;  // More than one, if the log does not tell them apart.
    LogPosition first;
    Instant last_expected;  // The start of the last frame in which the scenario ticked it.
    Seconds last_interval;
};

// Holds logged frames to the frames of a run: which functions tick, in which groups, in what order
// and, at the end, how often.
//
// The run's own order will not do, because other intervals may have fallen due in the log, and each
// moves its dependants to later groups. So each tick is held to its own settings, and to the groups
// in which the log has its prerequisites.
class Verifier {
public:
    Verifier(Run& run, NameMatcher& matcher, VerifyReport& report)
        : run_(run),
          scenario_(run.scenario()),
          matcher_(matcher),
          report_(report),
          targets_(scenario_),
          matched_(scenario_, matcher),
          checks_rates_(scenario_.states_frame_rate) {}

    void check(const LoggedFrame& logged) {
        logged_ = &logged;
        ++report_.frames;
        report_.ticks += logged.ticks.size();
        index_reasons();
        matched_.match(logged, [this](ObjectId id) { return predict(id); });
        report_.matched_ticks += matched_.order().size();
        is_in_phase_ = true;
        for (const Turn& turn : run_.reasons().turns) {
            if (turn.ticked && is_tick_function(scenario_.ticks[turn.tick].kind) &&
                matched_.logged(turn.tick) == nullptr) {
                check_presence(turn.tick);
            }
        }
        for (const ObjectId id : matched_.order()) {
            check_presence(id);
        }
        check_order();
        note_unknown_ticks();
        note_cycles();
        for (const ObjectId id : matched_.order()) {
            has_ticked_[id] = has_ticked_[id] || !matched_.is_guess(id);
        }
        elapsed_ = elapsed_ + run_.frame().delta;
    }

    void check_rates() {
        std::map<ObjectId, TickCount> totals;
        for (auto [id, count] : counts_) {
            // The scenario's last tick counts for as much of its interval as the capture lasted.
            if (const Seconds since = elapsed_ - count.last_expected; since < count.last_interval) {
                count.expected -= static_cast<double>(1 - since.value / count.last_interval.value);
            }
            TickCount& total =
                totals.try_emplace(matched_.first_namesake(id), TickCount{.first = count.first})
                    .first->second;
            total.logged += count.logged;
            total.expected += count.expected;
            ++total.functions;
        }
        for (const auto& entry : totals) {
            check_rate(entry.first, entry.second);
        }
    }

private:
    // A prerequisite, and whether the engine is sure to have waited for it.
    struct Wait {
        ObjectId prerequisite{};
        bool is_guaranteed = false;
    };

    void index_reasons() {
        records_.grow_to(scenario_.ticks.size());
        has_ticked_.grow_to(scenario_.ticks.size());
        for (const ObjectId id : recorded_) {
            records_[id] = {};
        }
        recorded_.clear();
        const auto enabled = [this](ObjectId id) -> ExpectedTick& {
            recorded_.push_back(id);
            records_[id].is_enabled = true;
            return records_[id];
        };
        for (const Visit& visit : run_.reasons().visits) {
            enabled(visit.tick).visit = &visit;
        }
        for (const Turn& turn : run_.reasons().turns) {
            if (records_[turn.tick].visit != nullptr) {
                records_[turn.tick].turn = &turn;
            }
        }
        // An actor whose life span ends was still there when the frame was planned.
        for (const WorldChange& change : run_.reasons().changes) {
            if (change.kind == ChangeKind::Destroyed &&
                change.cause.kind == Cause::Kind::LifeSpan) {
                for (const ObjectId id :
                     scenario_.actors[*scenario_.ticks[*change.tick].actor].ticks) {
                    enabled(id);
                }
            }
        }
    }

    const ExpectedTick& expected(ObjectId id) const {
        ExpectedTick& tick = records_[id];
        if (!std::exchange(tick.is_complete, true)) {
            recorded_.push_back(id);
            const TickFunction& function = run_.world().function(id);
            tick.is_enabled = tick.is_enabled || function.is_enabled();
            tick.on_interval = function.interval > Seconds{0} || function.has_cooled;
            tick.own_group = function.group;
            tick.own_end_group = function.end_group;
            tick.unsettled = targets_.at(id, run_.frame().number);
            tick.may_be_late =
                tick.unsettled.joins_late || (tick.unsettled.spawned_late && !has_ticked_[id]) ||
                // A :Cloth joins when its mesh ticks again (T10).
                (scenario_.ticks[id].distance_from_mesh > 0 &&
                 (tick.unsettled.presence ||
                  (tick.visit != nullptr && tick.visit->earliest_open != TickGroup::PrePhysics)));
        }
        return tick;
    }

    bool can_ever_run(ObjectId id) const { return run_.world().function(id).can_register(); }

    Prediction predict(ObjectId id) const {
        const ExpectedTick& tick = expected(id);
        if (!can_ever_run(id)) {
            return {Likelihood::Never};
        }
        if (!tick.ticks()) {
            return {tick.may_tick() ? Likelihood::Possible : Likelihood::Disabled, tick.group()};
        }
        const bool is_certain = !tick.on_interval && !tick.unsettled.presence;
        return {is_certain ? Likelihood::Certain : Likelihood::Due, tick.group()};
    }

    // For a function that ticks in the log, in the scenario or in both.
    void check_presence(ObjectId id) {
        const ExpectedTick& tick = expected(id);
        const bool is_logged = matched_.logged(id) != nullptr;
        if (!can_ever_run(id) || !tick.may_tick()) {
            note_cannot_tick(id, name(id), position_of(id));
            return;
        }
        if (tick.unsettled.any()) {
            note_not_judged(name(id), position_of(id));
        }
        if (tick.unsettled.presence) {
            is_in_phase_ = is_in_phase_ && is_logged == (tick.turn != nullptr);
        } else if (tick.on_interval) {
            count_tick(id, tick.ticks(), is_logged);
            if (is_logged != (tick.turn != nullptr)) {
                is_in_phase_ = false;
                note(Mismatch::Phase, id, [&] { return name(id) + " ticks on other frames"; });
            }
        } else if (!is_logged) {
            note(Mismatch::Missing, id, [&] { return name(id) + " did not tick"; });
        }
    }

    // The run's own count allows for pauses, dilation, uneven frames and intervals below a frame.
    void count_tick(ObjectId id, bool is_expected, bool is_logged) {
        if (!checks_rates_ || !run_.world().is_in_viewports(id)) {
            return;
        }
        if (targets_.may_shift_time(run_.frame().number)) {
            note_not_judged(name(id), position_of(id));
            return;
        }
        TickCount& count =
            counts_.try_emplace(id, TickCount{.first = position_of(id)}).first->second;
        count.logged += is_logged ? 1U : 0U;
        if (is_expected) {
            ++count.expected;
            count.last_expected = elapsed_;
            count.last_interval = run_.world().function(id).interval;
        }
    }

    void check_rate(ObjectId id, const TickCount& count) {
        constexpr double kRounding = 1e-3;
        const auto logged = static_cast<double>(count.logged);
        const double slack = static_cast<double>(count.functions) + kRounding;
        if (logged > count.expected * 2 + slack || logged < count.expected / 2 - slack) {
            report_.note(Mismatch::OtherRate, name(id), count.first, [&] {
                return fmt::format("{}{} ticked {}, where the scenario has {}", name(id),
                                   count.functions > 1 ? " and those of its name" : "",
                                   counted(count.logged, "time"),
                                   std::llround(std::ceil(count.expected - kRounding)));
            });
        }
    }

    void check_order() {
        find_waits();
        has_broken_order_ = false;
        std::vector<ObjectId> in_their_group;
        for (std::size_t at = 0; at < matched_.order().size(); ++at) {
            const ObjectId id = matched_.order()[at];
            const std::span<const Wait> waits = waits_[at];
            // Nothing says how play would enable a tick that the scenario has disabled.
            if (!expected(id).may_tick()) {
                continue;
            }
            const bool is_in_its_group = check_group(id, waits);
            if (matched_.is_guess(id)) {
                continue;
            }
            check_waits(id, waits);
            if (is_in_its_group) {
                check_end_group(id, waits);
                in_their_group.push_back(id);
            }
        }
        check_steps(in_their_group);
        if (!has_broken_order_) {
            note_luck(in_their_group);
        }
    }

    // What it may have waited for. A guarantee here still leaves cycles out of account.
    std::vector<Wait> prerequisites_of(ObjectId id) const {
        const ExpectedTick& tick = expected(id);
        std::vector<Wait> waits;
        const auto add = [&](const Edge& edge) {
            const ExpectedTick& before = expected(edge.prerequisite);
            const bool may_be_gone = tick.unsettled.removals || (tick.unsettled.prerequisites &&
                                                                 edge.cause == EdgeCause::Event);
            waits.push_back({edge.prerequisite, !may_be_gone && before.may_tick() &&
                                                    !before.may_be_late &&
                                                    !matched_.is_guess(edge.prerequisite)});
        };
        if (tick.visit != nullptr) {
            for (const EdgeReason& reason : run_.reasons().edges[tick.visit->edges]) {
                add(reason.edge);
            }
        } else {
            for (const Edge& edge : run_.world().prerequisites(id)) {
                add(edge);
            }
        }
        // The run has no edges for an actor that is out of play, though the game may still have it.
        for (const Edge& edge : declared_prerequisites(scenario_, id)) {
            if (!run_.world().function(id).is_registered() ||
                !run_.world().function(edge.prerequisite).is_registered()) {
                waits.push_back({edge.prerequisite, false});
            }
        }
        return waits;
    }

    // Lists the waits of each logged tick, in the log's order. Which edge of a cycle gives way is
    // luck (T11), and a cycle can pass through functions that did not tick, so the graph has those
    // too. Its node 0 stands for every edge that an event may have added.
    void find_waits() {
        std::vector<ObjectId> functions;
        node_of_.grow_to(scenario_.ticks.size());
        const auto node_for = [&](ObjectId id) {
            if (node_of_[id] == 0) {
                functions.push_back(id);
                node_of_[id] = static_cast<Graph::Node>(functions.size());
            }
            return node_of_[id];
        };
        std::ranges::for_each(matched_.order(), node_for);
        Graph graph;
        std::vector<Graph::Node> targets;
        const auto add_if_waited_for = [&](ObjectId id) {
            if (targets_.at(id, run_.frame().number).dependants &&
                !is_part_of_template(scenario_, id)) {
                targets.push_back(node_for(id));
            }
        };
        std::ranges::for_each(matched_.order(), add_if_waited_for);
        for (const ObjectId id : run_.loaded().ticks.ids()) {
            add_if_waited_for(id);
        }
        graph.add_node(targets);
        std::vector<std::vector<Wait>> lists;
        while (lists.size() < functions.size()) {
            const ObjectId id = functions[lists.size()];
            const ExpectedTick& tick = expected(id);
            const bool is_planned = tick.may_tick() || matched_.logged(id) != nullptr;
            lists.push_back(is_planned ? prerequisites_of(id) : std::vector<Wait>{});
            targets.assign(is_planned && tick.unsettled.prerequisites ? 1 : 0, 0);
            for (const Wait& wait : lists.back()) {
                targets.push_back(node_for(wait.prerequisite));
            }
            graph.add_node(targets);
        }
        const std::vector<Graph::Node> labels = strong_components(graph);
        for (std::size_t at = 0; at < lists.size(); ++at) {
            for (Wait& wait : lists[at]) {
                wait.is_guaranteed =
                    wait.is_guaranteed && labels[at + 1] != labels[node_of_[wait.prerequisite]];
            }
        }
        for (const ObjectId id : functions) {
            node_of_[id] = 0;
        }
        waits_ = std::move(lists);
    }

    // Goes by the groups that the prerequisites really ran in, so that one fault is reported once.
    bool check_group(ObjectId id, std::span<const Wait> waits) {
        const ExpectedTick& tick = expected(id);
        const TickGroup group = matched_.logged(id)->group;
        TickGroup earliest = TickGroup::PrePhysics;
        bool may_be_later = tick.may_be_late || tick.unsettled.prerequisites;
        for (const auto& [other, is_guaranteed] : waits) {
            // Only what is in the frame holds anything back (T4).
            if (const LoggedTick* before = matched_.logged(other)) {
                earliest = is_guaranteed ? std::max(earliest, before->group) : earliest;
                may_be_later = may_be_later || matched_.is_guess(other) ||
                               start_group(tick.own_group, before->group) == group;
            } else if (const ExpectedTick& gone = expected(other); gone.unsettled.presence) {
                // An event may have taken it out after the frame was planned.
                may_be_later = may_be_later || start_group(tick.own_group, gone.group()) == group;
            }
        }
        const TickGroup wanted = start_group(tick.own_group, earliest);
        // Functions of one name are matched by their groups in the run, which their waits can move.
        const bool may_be_mistaken =
            matched_.is_guess(id) && !waits.empty() && (group == tick.group() || !is_in_phase_);
        if (group != wanted && !(may_be_later && group > wanted) && !may_be_mistaken &&
            !tick.unsettled.group) {
            note(Mismatch::OtherGroup, id, [&] {
                return fmt::format("{} ticked in {}, not in {}", name(id), word_for(group),
                                   word_for(wanted));
            });
            return false;
        }
        if (tick.turn != nullptr && group != tick.group() && !is_in_phase_ &&
            !tick.unsettled.any()) {
            note(Mismatch::Phase, id, [&] {
                return fmt::format("{} ticked in {}, not in {}, as its prerequisites fell",
                                   name(id), word_for(group), word_for(tick.group()));
            });
        }
        return true;
    }

    void check_end_group(ObjectId id, std::span<const Wait> waits) {
        const ExpectedTick& own = expected(id);
        const LoggedTick& tick = *matched_.logged(id);
        TickGroup least = end_group(tick.group, own.own_end_group);
        TickGroup most = least;
        for (const auto& [other, is_guaranteed] : waits) {
            const LoggedTick* before = matched_.logged(other);
            if (before != nullptr && run_.reasons().inherits_end_groups) {
                const TickGroup inherited = end_group(tick.group, before->end_group);
                most = std::max(most, inherited);
                least = is_guaranteed ? std::max(least, inherited) : least;
            }
        }
        const TickGroup logged = std::max(tick.end_group, tick.group);
        if ((logged < least || logged > most) && !own.unsettled.any()) {
            note(Mismatch::OtherEndGroup, id, [&] {
                return fmt::format("{} has the end group {}, not {}", name(id),
                                   word_for(tick.end_group),
                                   word_for(std::clamp(logged, least, most)));
            });
        }
    }

    void check_waits(ObjectId id, std::span<const Wait> waits) {
        for (const auto& [other, is_guaranteed] : waits) {
            const LoggedTick* before = matched_.logged(other);
            if (is_guaranteed && before != nullptr && before->line > matched_.logged(id)->line) {
                note_broken(other, id, "which it depends on");
            }
        }
    }

    // No tick may come after one whose group starts only once it has ended.
    void check_steps(const std::vector<ObjectId>& ticks) {
        TickGroup latest_start = TickGroup::PrePhysics;
        ObjectId latest{};
        for (const ObjectId id : ticks) {
            const LoggedTick& tick = *matched_.logged(id);
            // A tick may run as late as the log's end group or the scenario's lets it.
            const TickGroup end =
                std::max(tick.end_group, end_group(tick.group, expected(id).own_end_group));
            if (over_after(end) < latest_start) {
                note_broken(id, latest, "which must end before its group starts");
            }
            if (tick.group > latest_start) {
                latest_start = tick.group;
                latest = id;
            }
        }
    }

    // Any other order has two neighbours that changed places. The first pair stands for the frame.
    void note_luck(const std::vector<ObjectId>& ticks) {
        std::optional<ObjectId> previous;
        for (const ObjectId id : ticks) {
            if (records_[id].turn == nullptr) {
                continue;
            }
            if (previous && records_[id].turn < records_[*previous].turn) {
                note(is_in_phase_ ? Mismatch::Luck : Mismatch::Phase, *previous, [&] {
                    return fmt::format("{} ticked before {}, not after it", name(*previous),
                                       name(id));
                });
                return;
            }
            previous = id;
        }
    }

    void note_unknown_ticks() {
        for (const LoggedTick* tick : matched_.unknown()) {
            const std::string_view engine_name = logged_->text_of(tick->name);
            const LogPosition where{tick->line, logged_->number};
            const std::optional<ObjectId> unspawned = matcher_.find_template(engine_name);
            if (!unspawned) {
                report_.note(Mismatch::Unknown, engine_name, where, [&] {
                    return fmt::format("{} ticked in {}", short_name(engine_name),
                                       word_for(tick->group));
                });
                continue;
            }
            ++report_.matched_ticks;
            if (can_ever_run(*unspawned) && expected(*unspawned).unsettled.presence) {
                note_not_judged(short_name(engine_name), where);
            } else {
                note_cannot_tick(*unspawned, short_name(engine_name), where);
            }
        }
    }

    void note_cycles() {
        for (const LoggedCycle& cycle : logged_->cycles) {
            const std::string_view tick = logged_->text_of(cycle.tick);
            const std::string_view ignored = logged_->text_of(cycle.ignored);
            report_.note(Mismatch::EngineCycle, fmt::format("{}\n{}", tick, ignored),
                         {cycle.line, logged_->number}, [&] {
                             return fmt::format("{} did not wait for {}", short_name(tick),
                                                short_name(ignored));
                         });
        }
    }

    void note_cannot_tick(ObjectId id, const std::string& shown, LogPosition where) {
        const bool is_never = !can_ever_run(id);
        report_.note(is_never ? Mismatch::CanNeverTick : Mismatch::Unexpected, shown, where, [&] {
            const std::string_view never = scenario_.ticks[id].settings.can_ever_tick
                                               ? "does not tick on a dedicated server"
                                               : "can never tick";
            return fmt::format("{} ticked, but in the scenario it {}", shown,
                               is_never ? never : "is disabled or not in play");
        });
    }

    void note_not_judged(const std::string& shown, LogPosition where) {
        report_.note(Mismatch::NotJudged, shown, where, [&] {
            return shown + " depends on events that luck or a phase may have changed";
        });
    }

    void note_broken(ObjectId earlier, ObjectId later, std::string_view why) {
        has_broken_order_ = true;
        report_.note(Mismatch::BrokenGuarantee, fmt::format("{}\n{}", name(later), name(earlier)),
                     position_of(later), [&] {
                         return fmt::format("{} ticked before {}, {}", name(later), name(earlier),
                                            why);
                     });
    }

    template <class Describe>
    void note(Mismatch kind, ObjectId id, Describe describe) {
        report_.note(kind, name(id), position_of(id), describe);
    }

    const std::string& name(ObjectId id) const { return scenario_.names[id]; }

    // Its line, or the frame's if it did not tick.
    LogPosition position_of(ObjectId id) const {
        const LoggedTick* tick = matched_.logged(id);
        return {tick != nullptr ? tick->line : logged_->line, logged_->number};
    }

    Run& run_;
    const Scenario& scenario_;
    const NameMatcher& matcher_;
    VerifyReport& report_;
    EventTargets targets_;
    MatchedFrame matched_;
    bool checks_rates_;
    std::map<ObjectId, TickCount> counts_;
    IdVector<ObjectId, bool> has_ticked_;  // In an earlier frame of the log.
    Instant elapsed_;                      // The game time of the frames compared so far.

    // Of the frame at hand.
    const LoggedFrame* logged_ = nullptr;
    mutable IdVector<ObjectId, ExpectedTick> records_;  // Read them through expected().
    mutable std::vector<ObjectId> recorded_;
    IdVector<ObjectId, Graph::Node> node_of_;  // All 0, outside find_waits().
    std::vector<std::vector<Wait>> waits_;
    bool is_in_phase_ = true;  // The same intervals fell due in the log as in the scenario.
    bool has_broken_order_ = false;
};

// False if the scenario is paused past its last frame, where it might stay so for ever.
bool play_to_unpaused_frame(Run& run) {
    while (run.step().paused) {
        if (run.frame().number > run.scenario().frames) {
            return false;
        }
    }
    return true;
}

}  // namespace

VerifyReport verify_capture(const Scenario& scenario, ByteSource& log) {
    VerifyReport report;
    Run run(scenario);
    run.record_all_reasons().world().keep_all();  // The log may have any of them tick too long.
    NameMatcher matcher(run.scenario());
    FramePicker picker(log, [&](std::string_view name) {
        return matcher.find(name) || matcher.find_template(name);
    });
    Verifier verifier(run, matcher, report);
    while (const LoggedFrame* logged = picker.next()) {
        if (!play_to_unpaused_frame(run)) {
            if (report.frames == 0) {
                throw LogError(logged->line,
                               "the scenario is always paused, so this frame has no match",
                               "the engine logs no paused frames");
            }
            report.warnings.push_back(
                {.line = logged->line,
                 .text = "the scenario ends in a pause, so the log is not compared from here on"});
            break;
        }
        if (logged->is_whole()) {
            verifier.check(*logged);
        }
    }
    if (report.matched_ticks == 0 && (report.ticks > 0 || report.passes(true))) {
        throw LogError(kWholeLog, "the scenario knows no tick in this log, so nothing was compared",
                       "'ticksim import' shows what the engine's names become");
    }
    verifier.check_rates();
    const std::vector<LogNote> passed_over = picker.warnings();
    report.warnings.insert(report.warnings.begin(), passed_over.begin(), passed_over.end());
    return report;
}

}  // namespace ticksim::enginelog
