#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// Holds each case of a fault against the scenario's `allow` list, and remembers which entries
// accepted something.
class Allowances {
public:
    // Ticks, or values, that exactly the same names of the list match, so that one answer serves
    // them all. With only `names: Bee_*` there are two sets of ticks: the bees, and the rest.
    enum class MatchSet : std::uint32_t {};

    explicit Allowances(const Scenario& scenario);

    bool has_any(LintCode code) const {
        return !by_code_.at(static_cast<std::size_t>(code)).empty();
    }
    MatchSet match_set_of(TickId tick) const { return of_ticks_[tick]; }

    // Whether some entry accepts a case that involves these.
    bool accept(LintCode code, std::span<const TickId> ticks, std::optional<ValueId> value = {});

    // A warning for each entry that accepted nothing, unless its code is off.
    std::vector<Diagnostic> unused(const LintSettings& settings) const;

private:
    bool search_entries(LintCode code, std::span<const TickId> ticks, std::optional<ValueId> value);

    const Scenario& scenario_;
    std::array<std::vector<std::size_t>, kWords<LintCode>.size()> by_code_;
    std::vector<bool> is_used_;
    IdVector<TickId, MatchSet> of_ticks_;
    IdVector<ValueId, MatchSet> of_values_;
    std::map<std::tuple<LintCode, MatchSet, MatchSet, MatchSet>, bool> answers_;
};

}  // namespace ticksim
