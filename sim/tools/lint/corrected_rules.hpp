#pragma once

#include <set>

#include "sim/model/scenario.hpp"
#include "sim/tools/lint/findings.hpp"

namespace ticksim {

// Those of `findings` that are there only because a rule was corrected after ticksim 0.1. They are
// warnings by default, so that an upgrade does not fail a suite that passed.
//
// The simulator keeps no old rules, so this runs scenarios that behave as the old rules did: under
// an engine without inherited end groups, with the hidden edges that 0.1 added, and so on.
std::set<FindingKey> brought_by_corrected_rules(const Scenario& scenario,
                                                const std::set<FindingKey>& findings);

}  // namespace ticksim
