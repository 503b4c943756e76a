#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/load/values/fields.hpp"
#include "sim/load/values/read_time.hpp"

// Values that several parts of a scenario share.
namespace ticksim {

std::optional<std::string_view> read_name(const Value& value);
std::optional<TickGroup> read_group(const Value& value);
std::optional<Dilation> read_dilation(const Value& value, Sign sign);

}  // namespace ticksim
