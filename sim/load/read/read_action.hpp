#pragma once

#include "sim/load/values/fields.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// Reads an event's `do`, under any of its names, and the keys that go with that action, but for
// its references. Says whether there is such an action.
bool read_action(const Fields& fields, Event& event);

// Reports a call that does not fit its target, such as SetTimerForNextTick on a timer with a rate.
void check_call_fits_targets(const Fields& fields, const Event& event, const Scenario& scenario);

}  // namespace ticksim
