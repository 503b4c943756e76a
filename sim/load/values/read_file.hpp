#pragma once

#include <optional>

#include "sim/load/values/value.hpp"

namespace ticksim {

// Reads the file that `path` names, relative to the file in which `path` is written. The text is
// decoded as a scenario's is, and an error at `file.place_at(byte)` shows that file's own line.
// A file that is named twice is read once. One that cannot be read is reported, and gives nothing.
std::optional<SourceFile> read_named_file(const Value& path);

}  // namespace ticksim
