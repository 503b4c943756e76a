#include "sim/game/logs/matched_frame.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <iterator>
#include <map>
#include <tuple>

namespace ticksim::enginelog {

MatchedFrame::MatchedFrame(const Scenario& scenario, NameMatcher& matcher)
    : scenario_(scenario), matcher_(matcher) {}

void MatchedFrame::give(ObjectId id, const LoggedTick* tick, bool is_guess) {
    assert(logged_[id] == nullptr);
    logged_[id] = tick;
    is_guess_[id] = is_guess;
    order_.push_back(id);
}

void MatchedFrame::match(const LoggedFrame& frame, const ExpectedFrame& expected) {
    logged_.grow_to(scenario_.ticks.size());
    is_guess_.grow_to(scenario_.ticks.size());
    for (const ObjectId id : order_) {
        logged_[id] = nullptr;
        is_guess_[id] = false;
    }
    order_.clear();
    unknown_.clear();
    std::vector<CandidatesId> lists;
    for (const LoggedTick& tick : frame.ticks) {
        const std::optional<NameMatch>& found = matcher_.find(frame.text_of(tick.name));
        while (ticks_of_.size() < matcher_.list_count()) {
            ticks_of_.add({});
        }
        if (found && ticks_of_[found->candidates].empty()) {
            lists.push_back(found->candidates);
        }
        (found ? ticks_of_[found->candidates] : unknown_).push_back(&tick);
    }
    // A function can be in two lists, so the names that leave no doubt go first.
    for (const CandidatesId list : lists) {
        const std::span<const Candidate> all = matcher_.candidates(list);
        if (all.size() == 1 && ticks_of_[list].size() == 1 && logged_[all[0].id] == nullptr) {
            give(all[0].id, ticks_of_[list].front(), false);
            ticks_of_[list].clear();
        }
    }
    for (const CandidatesId list : lists) {
        if (!ticks_of_[list].empty()) {
            match_ambiguous(list, frame, expected);
            ticks_of_[list].clear();
        }
    }
    const auto line_of = [this](ObjectId id) { return logged_[id]->line; };
    if (!std::ranges::is_sorted(order_, {}, line_of)) {
        std::ranges::sort(order_, {}, line_of);
    }
    assert(order_.size() + unknown_.size() == frame.ticks.size());
}

void MatchedFrame::match_ambiguous(CandidatesId list, const LoggedFrame& frame,
                                   const ExpectedFrame& expected) {
    Candidates unmatched;
    for (const Candidate& candidate : matcher_.candidates(list)) {
        if (logged_[candidate.id] == nullptr) {
            unmatched.push_back(&candidate);
        }
    }
    if (!match_by_numbers(unmatched, ticks_of_[list], frame, expected)) {
        match_by_guess(unmatched, ticks_of_[list], expected);
    }
}

// Ranks mean something only if the log has as many objects as the scenario has ticking. Otherwise
// the numbers may still be the very same, as they are within one play session.
bool MatchedFrame::match_by_numbers(const Candidates& candidates, const Ticks& ticks,
                                    const LoggedFrame& frame, const ExpectedFrame& expected) {
    std::map<std::vector<std::uint64_t>, const LoggedTick*> by_numbers;
    bool can_rank = true;
    for (const LoggedTick* tick : ticks) {
        const NameMatch& found = *matcher_.find(frame.text_of(tick->name));
        by_numbers.emplace(found.numbers, tick);
        can_rank = can_rank && !found.has_address;
    }
    if (by_numbers.size() < ticks.size() ||
        std::ranges::adjacent_find(candidates, {}, &Candidate::numbers) != candidates.end()) {
        return false;
    }
    const auto match_those = [&](auto is_wanted) {
        Candidates wanted;
        std::ranges::copy_if(candidates, std::back_inserter(wanted), is_wanted);
        if (wanted.size() != ticks.size()) {
            return false;
        }
        auto next = wanted.begin();
        for (const auto& entry : by_numbers) {
            give((*next++)->id, entry.second, false);
        }
        return true;
    };
    const auto must_tick = [&](const Candidate* one) { return expected[one->id].must_tick(); };
    const auto is_enabled = [&](const Candidate* one) { return expected[one->id].is_enabled; };
    const auto is_logged = [&](const Candidate* one) { return by_numbers.contains(one->numbers); };
    return (can_rank && match_those(must_tick)) || match_those(is_logged) ||
           (can_rank && match_those(is_enabled));
}

// Takes the reading that is kindest to the scenario: those that must tick choose first, and each
// takes a tick in its own group if there is one.
void MatchedFrame::match_by_guess(Candidates candidates, const Ticks& ticks,
                                  const ExpectedFrame& expected) {
    std::ranges::stable_sort(candidates, {}, [&](const Candidate* candidate) {
        const ExpectedTick tick = expected[candidate->id];
        return std::tuple(!tick.must_tick(), tick.turn == nullptr, !tick.is_enabled);
    });
    std::array<Ticks, kWords<TickGroup>.size()> in_group;
    for (const LoggedTick* tick : ticks) {
        in_group.at(static_cast<std::size_t>(tick->group)).push_back(tick);
    }
    const auto take = [this](ObjectId id, Ticks& left) {
        if (logged_[id] == nullptr && !left.empty()) {
            give(id, left.back(), true);
            left.pop_back();
        }
    };
    for (const Candidate* candidate : candidates) {
        if (const ExpectedTick tick = expected[candidate->id]; tick.is_enabled) {
            take(candidate->id, in_group.at(static_cast<std::size_t>(tick.group())));
        }
    }
    for (Ticks& left : in_group) {
        for (const Candidate* candidate : candidates) {
            take(candidate->id, left);
        }
        unknown_.insert(unknown_.end(), left.begin(), left.end());
    }
}

}  // namespace ticksim::enginelog
