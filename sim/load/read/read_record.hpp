#pragma once

#include "sim/load/names/references.hpp"

namespace ticksim {

// A scenario's `record`.
Recording read_record(const Value& value, Resolver& resolver);

}  // namespace ticksim
