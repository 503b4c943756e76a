#pragma once

#include "sim/load/names/references.hpp"
#include "sim/load/values/fields.hpp"

namespace ticksim {

// Fills the scenario with all that it declares to exist, and links their prerequisites.
void declare_everything(const Fields& top, Scenario& scenario, NameIndex& index,
                        Resolver& resolver);

}  // namespace ticksim
