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

}  // namespace ticksim
