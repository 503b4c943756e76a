#pragma once

#include <string>
#include <string_view>

#include "sim/load/values/value.hpp"
#include "sim/model/engine_version.hpp"

namespace ticksim {

// A version as people write it: 5.6, UE5.6, "UE 5.6" or 5.6.1. One before kOldestEngine is refused.
Parsed<EngineVersion> parse_engine_version(std::string_view text);

// "5.6".
std::string engine_version_text(EngineVersion version);

// As it is written, so it may be newer than kNewestEngine.
std::optional<EngineVersion> read_engine_version(const Value& value);

// The version to model: that of the option, or else of the key `engine`. One that is newer than
// any known gives the newest, with a warning.
EngineVersion read_engine(const Value& value);

// One file can stand for several runs: `variants` names sets of top-level settings, and a list
// under `fps` or `engine` makes one for each item. They multiply, as in "server-30fps-ue5.6".

// Lists the file's variants in the Document, picks the one that the options ask for, and puts its
// settings into `top` in place of the file's own. No later reader need know of variants.
// Returns false if the options ask for a variant that the scenario does not have.
bool select_variant(Fields& top);

// Whether an event or an expectation with this `variants` key counts in the variant being loaded.
// Without the key it does. A name that fits no variant is reported.
bool is_for_loaded_variant(const Value& variants);

}  // namespace ticksim
