#pragma once

#include <string_view>

namespace ticksim::enginelog {

// What the engine said, without what the log put before it. Nothing marks where a dump's line
// starts, so the prefix of the dump's heading serves as a `sample`: it is matched with any numbers
// in it. The engine's own time, frame, category and verbosity are known without one.
std::string_view without_prefix(std::string_view line, std::string_view sample);

}  // namespace ticksim::enginelog
