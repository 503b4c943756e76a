#pragma once

#include "sim/load/values/fields.hpp"
#include "sim/model/event.hpp"

namespace ticksim {

// An event's `frame` or `time`, `every`, `until` and `for`.
void read_event_timing(const Fields& fields, Event& event);

}  // namespace ticksim
