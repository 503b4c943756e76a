#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/model/frame.hpp"

// How a trace spells its pieces. The writer and the digest share these.
namespace ticksim {

inline constexpr std::string_view kTraceFormat = "ticksim-trace/1";
inline constexpr std::string_view kAnyTraceFormat = "ticksim-trace/";

// With its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

// The reverse, or nothing if `literal` is no JSON string.
std::optional<std::string> parse_json_string(std::string_view literal);

std::string json_of(const EventRecord& event, const Names& names);
std::string json_of(const CycleRecord& cycle, const Names& names);

}  // namespace ticksim
