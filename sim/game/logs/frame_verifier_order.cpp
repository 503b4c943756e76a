#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/game/logs/frame_verifier.hpp"
#include "sim/model/groups.hpp"

namespace ticksim::enginelog {

// Goes by the groups that the prerequisites really ran in, so that one fault is reported once.
bool FrameVerifier::judge_group(ObjectId id, Waits waits) {
    const ExpectedTick expected = expected_[id];
    const LoggedTick& tick = *matched_.logged(id);
    TickGroup earliest = expected.is_late() ? expected.visit->earliest_open : TickGroup::PrePhysics;
    bool may_be_moved = false;
    for (const LoggedPlan::Wait& wait : waits) {
        const TickGroup group = matched_.logged(wait.prerequisite)->group;
        earliest = wait.is_guaranteed ? std::max(earliest, group) : earliest;
        may_be_moved = may_be_moved || matched_.is_guess(wait.prerequisite) ||
                       start_group(expected.own_group, group) == tick.group;
    }
    const TickGroup wanted = start_group(expected.own_group, earliest);
    // Functions of one name are matched by their simulated groups, which hold only if no wait can
    // differ.
    const bool may_be_mistaken = matched_.is_guess(id) && !possible_.of(id).empty() &&
                                 (tick.group == expected.group() || !is_in_phase_ ||
                                  possible_.may_form_cycle() || unverifiable_.has_diverged());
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
    if (!matched_.is_guess(id)) {
        judge_end_group(id, waits);
    }
    return true;
}

void FrameVerifier::judge_end_group(ObjectId id, Waits waits) {
    const ExpectedTick expected = expected_[id];
    const LoggedTick& tick = *matched_.logged(id);
    TickGroup least = end_group(tick.group, expected.own_end_group);
    TickGroup most = least;
    for (const LoggedPlan::Wait& wait : expected_.reasons().inherits_end_groups ? waits : Waits{}) {
        const TickGroup inherited =
            end_group(tick.group, matched_.logged(wait.prerequisite)->end_group);
        most = std::max(most, inherited);
        // What joins in mid-frame may find its prerequisite over already.
        least = wait.is_guaranteed && !expected.is_late() ? std::max(least, inherited) : least;
    }
    const TickGroup logged = std::max(tick.end_group, tick.group);
    if (logged < least || logged > most) {
        note(Mismatch::OtherEndGroup, id, [&] {
            return fmt::format("{} has the end group {}, not {}", name(id),
                               word_for(tick.end_group), word_for(std::clamp(logged, least, most)));
        });
    }
}

void FrameVerifier::note_broken(ObjectId earlier, ObjectId later, std::string_view why) {
    has_broken_order_ = true;
    report_.note(Mismatch::BrokenGuarantee, fmt::format("{}\n{}", name(later), name(earlier)),
                 {matched_.logged(later)->line, logged_->number}, [&] {
                     return fmt::format("{} ticked before {}, {}", name(later), name(earlier), why);
                 });
}

void FrameVerifier::judge_waits(ObjectId id, Waits waits) {
    for (const LoggedPlan::Wait& wait : waits) {
        if (wait.is_guaranteed &&
            matched_.logged(wait.prerequisite)->line > matched_.logged(id)->line) {
            note_broken(wait.prerequisite, id, "which it depends on");
        }
    }
}

void FrameVerifier::judge_steps(const std::vector<ObjectId>& ticks) {
    StepRank latest_start = 0;
    ObjectId latest{};
    for (const ObjectId id : ticks) {
        const Turn* turn = expected_[id].turn;
        const auto rank_of = [&](TickGroup group) {
            const bool has_round = turn != nullptr && group == TickGroup::NewlySpawned;
            return step_rank(step_of(group), has_round ? turn->round : std::uint8_t{0});
        };
        if (rank_of(plan_.latest_end(id)) < latest_start) {
            note_broken(id, latest, "which must end before its group starts");
        }
        if (const StepRank start = rank_of(matched_.logged(id)->group); start > latest_start) {
            latest_start = start;
            latest = id;
        }
    }
}

void FrameVerifier::judge_joins() {
    const auto is_sure = [this](ObjectId id) {
        return plan_.can_judge(id) && !matched_.is_guess(id);
    };
    for (const LateJoin& join : expected_.reasons().joins) {
        const ExpectedTick expected = expected_[join.tick];
        if (!expected.is_late() || join.turn >= expected.visit->turns_before) {
            continue;
        }
        const ObjectId cause = expected_.reasons().turns[join.turn].tick;
        if (is_sure(cause) && is_sure(join.tick) &&
            matched_.logged(cause)->line > matched_.logged(join.tick)->line) {
            note_broken(cause, join.tick, "which spawns or enables it");
        }
    }
}

// Any other order has two neighbours that changed places. The first such pair stands for the frame.
void FrameVerifier::note_luck(const std::vector<ObjectId>& ticks) {
    std::optional<ObjectId> previous;
    for (const ObjectId id : ticks) {
        const ExpectedTick expected = expected_[id];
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
