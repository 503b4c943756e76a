#pragma once

#include "sim/load/read/fields.hpp"
#include "sim/load/resolve/references.hpp"

namespace ticksim {

// Fills the scenario with all that it declares to exist, and links their prerequisites.
void declare_everything(const Fields& top, Scenario& scenario, NameIndex& index,
                        Resolver& resolver);

}  // namespace ticksim
