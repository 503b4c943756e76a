#include "sim/tools/lint/allowances.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

using MatchSet = Allowances::MatchSet;

// Splits each set in two: the members that one name matches go to a new set, and the rest stay.
template <class Id>
void split_sets(const std::vector<Id>& matched, IdVector<Id, MatchSet>& set_of,
                std::size_t& set_count) {
    std::map<MatchSet, MatchSet> new_sets;
    for (const Id id : matched) {
        const auto [entry, is_new] =
            new_sets.try_emplace(set_of[id], id_at<MatchSet>(set_count + 1));
        set_count += is_new ? 1 : 0;
        set_of[id] = entry->second;
    }
}

}  // namespace

Allowances::Allowances(const Scenario& scenario)
    : scenario_(scenario),
      is_used_(scenario.allowances.size()),
      of_ticks_(scenario.ticks.size()),
      of_values_(scenario.values.size()) {
    std::size_t set_count = 0;
    for (std::size_t entry = 0; entry < scenario.allowances.size(); ++entry) {
        by_code_.at(static_cast<std::size_t>(scenario.allowances[entry].code)).push_back(entry);
        for (const AllowedName& name : scenario.allowances[entry].names) {
            split_sets(name.ticks, of_ticks_, set_count);
            split_sets(name.values, of_values_, set_count);
        }
    }
}

bool Allowances::accept(LintCode code, std::span<const TickId> ticks,
                        std::optional<ValueId> value) {
    if (!has_any(code) || ticks.empty() || ticks.size() > 2) {
        return search_entries(code, ticks, value);
    }
    const auto [answer, is_new] =
        answers_.try_emplace({code, of_ticks_[ticks.front()], of_ticks_[ticks.back()],
                              value ? of_values_[*value] : MatchSet{}});
    if (is_new) {
        answer->second = search_entries(code, ticks, value);
    }
    return answer->second;
}

bool Allowances::search_entries(LintCode code, std::span<const TickId> ticks,
                                std::optional<ValueId> value) {
    const auto is_involved = [&](const AllowedName& name) {
        return (value && std::ranges::binary_search(name.values, *value)) ||
               std::ranges::any_of(ticks, [&](TickId tick) {
                   return std::ranges::binary_search(name.ticks, tick);
               });
    };
    bool is_accepted = false;
    for (const std::size_t entry : by_code_.at(static_cast<std::size_t>(code))) {
        if (std::ranges::all_of(scenario_.allowances[entry].names, is_involved)) {
            is_used_[entry] = true;
            is_accepted = true;
        }
    }
    return is_accepted;
}

std::vector<Diagnostic> Allowances::unused(const LintSettings& settings) const {
    std::vector<Diagnostic> warnings;
    for (std::size_t entry = 0; entry < is_used_.size(); ++entry) {
        if (const Allowance& allowance = scenario_.allowances[entry];
            !is_used_[entry] && settings.level_of(allowance.code) != LintLevel::Off) {
            warnings.push_back(
                {Severity::Warning, allowance.place,
                 fmt::format("this entry accepts no {} finding", word_for(allowance.code)),
                 "a finding must involve every one of its names; if the fault is "
                 "mended, remove the entry"});
        }
    }
    return warnings;
}

}  // namespace ticksim
