#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/groups.hpp"
#include "sim/tools/verify/frame_verifier.hpp"

namespace ticksim::enginelog {

// An edge on a cycle promises nothing, since any edge of the cycle may be the one to give way.
void FrameVerifier::label_cycles() {
    if (!expected_.may_have_cycles()) {
        return;
    }
    Graph graph;
    std::vector<Graph::Node> targets;
    for (const TickId id : scenario_.ticks.ids()) {
        const ExpectedTick& expected = expected_[id];
        const bool in_doubt = unverifiable_.covers(id, expected);
        targets.clear();
        if (expected.visit != nullptr && !in_doubt && !expected.is_changed_mid_frame) {
            for (const EdgeReason& reason : expected_.reasons().edges[expected.visit->edges]) {
                targets.push_back(index_of(reason.edge.prerequisite));
            }
        } else if (expected.is_enabled || in_doubt || matched_.logged(id) != nullptr) {
            for (const TickId prerequisite : expected_.possible_prerequisites(id)) {
                targets.push_back(index_of(prerequisite));
            }
        }
        graph.add_node(targets);
    }
    cycle_labels_ = strong_components(graph);
}

// Only prerequisites that are in the logged frame hold anything back (T4).
void FrameVerifier::list_waits(TickId id) {
    waits_.clear();
    const ExpectedTick& expected = expected_[id];
    const auto add = [&](TickId prerequisite, bool applies) {
        if (matched_.logged(prerequisite) == nullptr) {
            return;
        }
        const bool on_cycle = expected_.may_have_cycles() &&
                              cycle_labels_[index_of(id)] == cycle_labels_[index_of(prerequisite)];
        if (on_cycle || !is_judged(prerequisite) || matched_.is_guess(prerequisite)) {
            waits_.push_back({prerequisite, false});
        } else if (applies) {
            waits_.push_back({prerequisite, true});
        }
    };
    if (expected.turn != nullptr) {
        for (const auto& [edge, outcome] : expected_.reasons().edges[expected.visit->edges]) {
            add(edge.prerequisite,
                outcome != EdgeOutcome::NotRegistered && outcome != EdgeOutcome::Disabled);
        }
        return;
    }
    // It fell due in the log alone, so it was planned at the start of the frame.
    for (const TickId prerequisite : expected_.possible_prerequisites(id)) {
        add(prerequisite, !expected_[prerequisite].is_late());
    }
    for (Wait& wait : waits_) {
        wait.is_firm = wait.is_firm && !expected_.has_changing_prerequisites(id);
    }
}

// It goes by the groups that the prerequisites really ran in, so that one fault is told once.
bool FrameVerifier::judge_group(TickId id) {
    const ExpectedTick& expected = expected_[id];
    const LoggedTick& tick = *matched_.logged(id);
    TickGroup earliest = expected.is_late() ? expected.visit->earliest_open : TickGroup::PrePhysics;
    bool may_be_moved = false;
    for (const Wait& wait : waits_) {
        const TickGroup group = matched_.logged(wait.prerequisite)->group;
        earliest = wait.is_firm ? std::max(earliest, group) : earliest;
        may_be_moved = may_be_moved || matched_.is_guess(wait.prerequisite) ||
                       start_group(expected.own_group, group) == tick.group;
    }
    const TickGroup wanted = start_group(expected.own_group, earliest);
    // Namesakes are paired by their simulated groups, which hold only if no wait can differ.
    const bool may_be_mistaken = matched_.is_guess(id) &&
                                 !expected_.possible_prerequisites(id).empty() &&
                                 (tick.group == expected.group() || !is_in_phase_ ||
                                  expected_.may_have_cycles() || unverifiable_.has_diverged());
    if (tick.group != wanted && !(may_be_moved && tick.group > wanted) && !may_be_mistaken) {
        note(Mismatch::OtherGroup, id, [&] {
            return fmt::format("{} ticked in {}, not in {}", name(id), word_for(tick.group),
                               word_for(wanted));
        });
        return false;
    }
    if (expected.turn != nullptr && tick.group != expected.group() && !is_in_phase_) {
        note(Mismatch::Phase, id, [&] {
            return fmt::format("{} ticked in {}, not in {}, as its prerequisites fell", name(id),
                               word_for(tick.group), word_for(expected.group()));
        });
    }
    const TickGroup end = end_group(tick.group, expected.own_end_group);
    if (std::max(tick.end_group, tick.group) != end && !matched_.is_guess(id)) {
        note(Mismatch::OtherEndGroup, id, [&] {
            return fmt::format("{} has the end group {}, not {}", name(id),
                               word_for(tick.end_group), word_for(end));
        });
    }
    return true;
}

void FrameVerifier::note_broken(TickId earlier, TickId later, std::string_view why) {
    has_broken_order_ = true;
    report_.note(Mismatch::BrokenGuarantee, fmt::format("{}\n{}", name(later), name(earlier)),
                 {matched_.logged(later)->line, logged_->number}, [&] {
                     return fmt::format("{} ticked before {}, {}", name(later), name(earlier), why);
                 });
}

void FrameVerifier::judge_waits(TickId id) {
    for (const Wait& wait : waits_) {
        if (wait.is_firm && matched_.logged(wait.prerequisite)->line > matched_.logged(id)->line) {
            note_broken(wait.prerequisite, id, "which it depends on");
        }
    }
}

void FrameVerifier::judge_steps(const std::vector<TickId>& ticks) {
    // Each round of NewlySpawned is a step of its own.
    using Rank = std::pair<TickGroup, std::uint8_t>;
    Rank latest_start{};
    TickId latest{};
    for (const TickId id : ticks) {
        const ExpectedTick& expected = expected_[id];
        const TickGroup group = matched_.logged(id)->group;
        const std::uint8_t round =
            expected.turn != nullptr ? expected.turn->round : std::uint8_t{0};
        const TickGroup end =
            std::max(end_group(group, expected.own_end_group), matched_.logged(id)->end_group);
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

void FrameVerifier::judge_joins() {
    const auto is_sure = [this](TickId id) { return is_judged(id) && !matched_.is_guess(id); };
    for (const Join& join : expected_.reasons().joins) {
        const ExpectedTick& expected = expected_[join.tick];
        if (!expected.is_late() || join.turn >= expected.visit->turns_before) {
            continue;
        }
        const TickId cause = expected_.reasons().turns[join.turn].tick;
        if (is_sure(cause) && is_sure(join.tick) &&
            matched_.logged(cause)->line > matched_.logged(join.tick)->line) {
            note_broken(cause, join.tick, "which spawns or enables it");
        }
    }
}

// Any other order has two neighbours that changed places. The first such pair stands for the frame.
void FrameVerifier::note_luck(const std::vector<TickId>& ticks) {
    std::optional<TickId> previous;
    for (const TickId id : ticks) {
        const ExpectedTick& expected = expected_[id];
        if (expected.turn == nullptr) {
            continue;
        }
        if (previous && expected.turn < expected_[*previous].turn) {
            note(is_in_phase_ ? Mismatch::Luck : Mismatch::Phase, *previous, [&] {
                return fmt::format("{} ticked before {}, not after it", name(*previous), name(id));
            });
            return;
        }
        previous = id;
    }
}

}  // namespace ticksim::enginelog
