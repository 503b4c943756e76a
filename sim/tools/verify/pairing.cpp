#include "sim/tools/verify/pairing.hpp"

#include <algorithm>
#include <array>

namespace ticksim::enginelog {

Pairing::Pairing(const Scenario& scenario, NameMatcher& matcher)
    : matcher_(matcher),
      logged_(scenario.ticks.size()),
      is_guess_(scenario.ticks.size()),
      ticks_of_(matcher.family_count()) {}

void Pairing::give(TickId id, const LoggedTick* tick, bool is_guess) {
    logged_[id] = tick;
    is_guess_[id] = is_guess;
    order_.push_back(id);
}

void Pairing::pair(const LoggedFrame& frame, const ExpectedFrame& forecast) {
    for (const TickId id : order_) {
        logged_[id] = nullptr;
        is_guess_[id] = false;
    }
    order_.clear();
    unknown_.clear();
    std::vector<FamilyId> families;
    for (const LoggedTick& tick : frame.ticks) {
        const std::optional<FamilyId> family = matcher_.find(frame.text_of(tick.name));
        if (family && ticks_of_[*family].empty()) {
            families.push_back(*family);
        }
        (family ? ticks_of_[*family] : unknown_).push_back(&tick);
    }
    for (const FamilyId family : families) {
        const std::span<const TickId> members = matcher_.members(family);
        if (members.size() == 1 && ticks_of_[family].size() == 1 &&
            logged_[members[0]] == nullptr) {
            give(members[0], ticks_of_[family].front(), false);
        } else {
            share_out(family, forecast);
        }
        ticks_of_[family].clear();
    }
    const auto line_of = [this](TickId id) { return logged_[id]->line; };
    if (!std::ranges::is_sorted(order_, {}, line_of)) {
        std::ranges::sort(order_, {}, line_of);
    }
}

// Takes the reading that is kindest to the scenario: those that must tick choose first, and each
// takes a tick in its own group if there is one.
void Pairing::share_out(FamilyId family, const ExpectedFrame& forecast) {
    const std::span<const TickId> all = matcher_.members(family);
    std::vector<TickId> members(all.begin(), all.end());
    std::ranges::stable_sort(members, {}, [&](TickId id) {
        return std::tuple(!forecast[id].must_tick(), forecast[id].turn == nullptr,
                          !forecast[id].is_enabled);
    });
    std::array<Ticks, kWords<TickGroup>.size()> in_group;
    for (const LoggedTick* tick : ticks_of_[family]) {
        in_group.at(static_cast<std::size_t>(tick->group)).push_back(tick);
    }
    const auto take = [this](TickId id, Ticks& ticks) {
        if (logged_[id] == nullptr && !ticks.empty()) {
            give(id, ticks.back(), true);
            ticks.pop_back();
        }
    };
    for (const TickId id : members) {
        if (forecast[id].is_enabled) {
            take(id, in_group.at(static_cast<std::size_t>(forecast[id].group())));
        }
    }
    for (Ticks& ticks : in_group) {
        for (const TickId id : members) {
            take(id, ticks);
        }
        unknown_.insert(unknown_.end(), ticks.begin(), ticks.end());
    }
}

}  // namespace ticksim::enginelog
