#pragma once

#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// Holds faults against the scenario's `allow` list, and remembers which entries were of use.
class Allowances {
public:
    // No entry can tell two ticks, or two things, of one likeness apart.
    enum class Likeness : std::uint32_t {};

    explicit Allowances(const Scenario& scenario);

    bool has_any(LintCode code) const {
        return !by_code_.at(static_cast<std::size_t>(code)).empty();
    }
    Likeness likeness_of(TickId tick) const { return of_ticks_[tick]; }

    bool accept(LintCode code, std::span<const TickId> ticks, std::optional<ThingId> thing = {});

    // A warning for each entry that accepted nothing.
    std::vector<Diagnostic> unused() const;

private:
    bool consult(LintCode code, std::span<const TickId> ticks, std::optional<ThingId> thing);

    const Scenario& scenario_;
    std::array<std::vector<std::size_t>, kWords<LintCode>.size()> by_code_;
    std::vector<bool> is_used_;
    IdVector<TickId, Likeness> of_ticks_;
    IdVector<ThingId, Likeness> of_things_;
    std::map<std::tuple<LintCode, Likeness, Likeness, Likeness>, bool> verdicts_;
};

}  // namespace ticksim
