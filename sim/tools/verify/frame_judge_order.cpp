#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/groups.hpp"
#include "sim/tools/verify/frame_judge.hpp"

namespace ticksim::enginelog {

// An edge on a cycle promises nothing, since any edge of the cycle may be the one to give way.
void FrameJudge::label_cycles() {
    if (!forecast_.may_have_cycles()) {
        return;
    }
    Graph graph;
    std::vector<Graph::Node> targets;
    for (const TickId id : scenario_.ticks.ids()) {
        const Outlook& outlook = forecast_[id];
        const bool in_doubt = doubts_.covers(id, outlook);
        targets.clear();
        if (outlook.visit != nullptr && !in_doubt && !outlook.is_altered) {
            for (const EdgeReason& reason : forecast_.reasons().edges[outlook.visit->edges]) {
                targets.push_back(index_of(reason.edge.prerequisite));
            }
        } else if (outlook.is_enabled || in_doubt || pairing_.logged(id) != nullptr) {
            for (const TickId prerequisite : forecast_.possible_prerequisites(id)) {
                targets.push_back(index_of(prerequisite));
            }
        }
        graph.add_node(targets);
    }
    cycle_labels_ = strong_components(graph);
}

// Only prerequisites that are in the logged frame hold anything back (T4).
void FrameJudge::list_waits(TickId id) {
    waits_.clear();
    const Outlook& outlook = forecast_[id];
    const auto add = [&](TickId prerequisite, bool applies) {
        if (pairing_.logged(prerequisite) == nullptr) {
            return;
        }
        const bool on_cycle = forecast_.may_have_cycles() &&
                              cycle_labels_[index_of(id)] == cycle_labels_[index_of(prerequisite)];
        if (on_cycle || !is_judged(prerequisite) || pairing_.is_guess(prerequisite)) {
            waits_.push_back({prerequisite, false});
        } else if (applies) {
            waits_.push_back({prerequisite, true});
        }
    };
    if (outlook.turn != nullptr) {
        for (const auto& [edge, outcome] : forecast_.reasons().edges[outlook.visit->edges]) {
            add(edge.prerequisite,
                outcome != EdgeOutcome::NotRegistered && outcome != EdgeOutcome::Disabled);
        }
        return;
    }
    // It fell due in the log alone, so it was planned at the start of the frame.
    for (const TickId prerequisite : forecast_.possible_prerequisites(id)) {
        add(prerequisite, !forecast_[prerequisite].is_late());
    }
    for (Wait& wait : waits_) {
        wait.is_firm = wait.is_firm && !forecast_.has_changing_prerequisites(id);
    }
}

// It goes by the groups that the prerequisites really ran in, so that one fault is told once.
bool FrameJudge::judge_group(TickId id) {
    const Outlook& outlook = forecast_[id];
    const LoggedTick& tick = *pairing_.logged(id);
    TickGroup earliest = outlook.is_late() ? outlook.visit->earliest_open : TickGroup::PrePhysics;
    bool may_be_moved = false;
    for (const Wait& wait : waits_) {
        const TickGroup group = pairing_.logged(wait.prerequisite)->group;
        earliest = wait.is_firm ? std::max(earliest, group) : earliest;
        may_be_moved = may_be_moved || pairing_.is_guess(wait.prerequisite) ||
                       start_group(outlook.own_group, group) == tick.group;
    }
    const TickGroup wanted = start_group(outlook.own_group, earliest);
    // Namesakes are paired by their simulated groups, which hold only if no wait can differ.
    const bool may_be_mistaken = pairing_.is_guess(id) &&
                                 !forecast_.possible_prerequisites(id).empty() &&
                                 (tick.group == outlook.group() || !is_in_phase_ ||
                                  forecast_.may_have_cycles() || doubts_.has_parted());
    if (tick.group != wanted && !(may_be_moved && tick.group > wanted) && !may_be_mistaken) {
        note(Mismatch::OtherGroup, id, [&] {
            return fmt::format("{} ticked in {}, not in {}", name(id), word_for(tick.group),
                               word_for(wanted));
        });
        return false;
    }
    if (outlook.turn != nullptr && tick.group != outlook.group() && !is_in_phase_) {
        note(Mismatch::Phase, id, [&] {
            return fmt::format("{} ticked in {}, not in {}, as its prerequisites fell", name(id),
                               word_for(tick.group), word_for(outlook.group()));
        });
    }
    const TickGroup end = end_group(tick.group, outlook.own_end_group);
    if (std::max(tick.end_group, tick.group) != end && !pairing_.is_guess(id)) {
        note(Mismatch::OtherEndGroup, id, [&] {
            return fmt::format("{} has the end group {}, not {}", name(id),
                               word_for(tick.end_group), word_for(end));
        });
    }
    return true;
}

void FrameJudge::note_broken(TickId earlier, TickId later, std::string_view why) {
    has_broken_order_ = true;
    verdict_.note(
        Mismatch::BrokenGuarantee, fmt::format("{}\n{}", name(later), name(earlier)),
        {pairing_.logged(later)->line, logged_->number},
        [&] { return fmt::format("{} ticked before {}, {}", name(later), name(earlier), why); });
}

void FrameJudge::judge_waits(TickId id) {
    for (const Wait& wait : waits_) {
        if (wait.is_firm && pairing_.logged(wait.prerequisite)->line > pairing_.logged(id)->line) {
            note_broken(wait.prerequisite, id, "which it depends on");
        }
    }
}

void FrameJudge::judge_steps(const std::vector<TickId>& ticks) {
    // Each round of NewlySpawned is a step of its own.
    using Rank = std::pair<TickGroup, std::uint8_t>;
    Rank latest_start{};
    TickId latest{};
    for (const TickId id : ticks) {
        const Outlook& outlook = forecast_[id];
        const TickGroup group = pairing_.logged(id)->group;
        const std::uint8_t round = outlook.turn != nullptr ? outlook.turn->round : std::uint8_t{0};
        const TickGroup end = end_group(group, outlook.own_end_group);
        // DuringPhysics does not block, so its ticks may run on until EndPhysics is over.
        if (Rank{end == TickGroup::DuringPhysics ? TickGroup::EndPhysics : end, round} <
            latest_start) {
            note_broken(id, latest, "which must end before its group starts");
        }
        if (Rank{group, round} > latest_start) {
            latest_start = {group, round};
            latest = id;
        }
    }
}

void FrameJudge::judge_joins() {
    const auto is_sure = [this](TickId id) { return is_judged(id) && !pairing_.is_guess(id); };
    for (const Join& join : forecast_.reasons().joins) {
        const Outlook& outlook = forecast_[join.tick];
        if (!outlook.is_late() || join.turn >= outlook.visit->turns_before) {
            continue;
        }
        const TickId cause = forecast_.reasons().turns[join.turn].tick;
        if (is_sure(cause) && is_sure(join.tick) &&
            pairing_.logged(cause)->line > pairing_.logged(join.tick)->line) {
            note_broken(cause, join.tick, "which spawns or enables it");
        }
    }
}

// Any other order has two neighbours that changed places. The first such pair stands for the frame.
void FrameJudge::note_luck(const std::vector<TickId>& ticks) {
    std::optional<TickId> previous;
    for (const TickId id : ticks) {
        const Outlook& outlook = forecast_[id];
        if (outlook.turn == nullptr) {
            continue;
        }
        if (previous && outlook.turn < forecast_[*previous].turn) {
            note(is_in_phase_ ? Mismatch::Luck : Mismatch::Phase, *previous, [&] {
                return fmt::format("{} ticked before {}, not after it", name(*previous), name(id));
            });
            return;
        }
        previous = id;
    }
}

}  // namespace ticksim::enginelog
