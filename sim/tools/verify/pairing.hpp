#pragma once

#include <vector>

#include "sim/tools/verify/capture.hpp"
#include "sim/tools/verify/expected_frame.hpp"
#include "sim/tools/verify/name_matcher.hpp"

namespace ticksim::enginelog {

// One logged frame, with each of its ticks paired with a function of the scenario.
class Pairing {
public:
    Pairing(const Scenario& scenario, NameMatcher& matcher);

    void pair(const LoggedFrame& frame, const ExpectedFrame& forecast);

    // Null if it is not in the frame. Later ticks have later lines.
    const LoggedTick* logged(TickId id) const { return logged_[id]; }

    // It shares its name with others, so it may be paired with the tick of one of them.
    bool is_guess(TickId id) const { return is_guess_[id]; }

    const std::vector<TickId>& order() const { return order_; }
    const std::vector<const LoggedTick*>& unknown() const { return unknown_; }

private:
    using Ticks = std::vector<const LoggedTick*>;

    void share_out(FamilyId family, const ExpectedFrame& forecast);
    void give(TickId id, const LoggedTick* tick, bool is_guess);

    NameMatcher& matcher_;
    IdVector<TickId, const LoggedTick*> logged_;
    IdVector<TickId, bool> is_guess_;
    IdVector<FamilyId, Ticks> ticks_of_;
    std::vector<TickId> order_;
    Ticks unknown_;
};

}  // namespace ticksim::enginelog
