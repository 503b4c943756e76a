#include "sim/tools/lint/allowances.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

using Likeness = Allowances::Likeness;

// Parts those that a name matches from those of the same likeness that it does not.
template <class Id>
void tell_apart(const std::vector<Id>& matched, IdVector<Id, Likeness>& likenesses,
                std::size_t& given) {
    std::map<Likeness, Likeness> parted;
    for (const Id id : matched) {
        const auto [entry, is_new] = parted.try_emplace(likenesses[id], id_at<Likeness>(given + 1));
        given += is_new ? 1 : 0;
        likenesses[id] = entry->second;
    }
}

}  // namespace

Allowances::Allowances(const Scenario& scenario)
    : scenario_(scenario),
      is_used_(scenario.allowances.size()),
      of_ticks_(scenario.ticks.size()),
      of_things_(scenario.things.size()) {
    std::size_t given = 0;
    for (std::size_t entry = 0; entry < scenario.allowances.size(); ++entry) {
        by_code_.at(static_cast<std::size_t>(scenario.allowances[entry].code)).push_back(entry);
        for (const AllowedName& name : scenario.allowances[entry].names) {
            tell_apart(name.ticks, of_ticks_, given);
            tell_apart(name.things, of_things_, given);
        }
    }
}

bool Allowances::accept(LintCode code, std::span<const TickId> ticks,
                        std::optional<ThingId> thing) {
    if (!has_any(code) || ticks.empty() || ticks.size() > 2) {
        return consult(code, ticks, thing);
    }
    const auto [verdict, is_new] =
        verdicts_.try_emplace({code, of_ticks_[ticks.front()], of_ticks_[ticks.back()],
                               thing ? of_things_[*thing] : Likeness{}});
    if (is_new) {
        verdict->second = consult(code, ticks, thing);
    }
    return verdict->second;
}

bool Allowances::consult(LintCode code, std::span<const TickId> ticks,
                         std::optional<ThingId> thing) {
    const auto is_involved = [&](const AllowedName& name) {
        return (thing && std::ranges::binary_search(name.things, *thing)) ||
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

std::vector<Diagnostic> Allowances::unused() const {
    std::vector<Diagnostic> warnings;
    for (std::size_t entry = 0; entry < is_used_.size(); ++entry) {
        if (const Allowance& allowance = scenario_.allowances[entry]; !is_used_[entry]) {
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
