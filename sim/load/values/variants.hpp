#pragma once

#include "sim/load/values/value.hpp"

// One file can stand for several runs: `variants` names sets of top-level settings, and a list
// under `fps` or `engine` makes one for each item. They multiply, as in "server-30fps-ue5.6".
namespace ticksim {

// Lists the file's variants in the Document, picks the one that the options ask for, and puts its
// settings into `top` in place of the file's own. No later reader need know of variants.
// Returns false if the options ask for a variant that the scenario does not have.
bool select_variant(Fields& top);

// Whether an event or an expectation with this `variants` key counts in the variant being loaded.
// Without the key it does. A name that fits no variant is reported.
bool is_for_loaded_variant(const Value& variants);

}  // namespace ticksim
