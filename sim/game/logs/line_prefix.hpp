#pragma once

#include <string_view>

namespace ticksim::enginelog {

// A log line without its prefix. The engine's own time, frame, category and verbosity are always
// removed. Other tools, such as logcat or a CI runner, add prefixes of any form, so `sample` gives
// the prefix of another line of the same log; its numbers match any numbers.
std::string_view without_prefix(std::string_view line, std::string_view sample);

}  // namespace ticksim::enginelog
