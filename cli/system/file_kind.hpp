#pragma once

#include "cli/system/files.hpp"

// Telling what a file holds, so that no output replaces something that a person made.
namespace ticksim::cli {

enum class FileKind : std::uint8_t {
    Nothing,       // No regular file, or an empty one.
    Trace,         // Of any version; it may be damaged further on.
    TraceRemains,  // What a cut, a bad merge or a sorting of keys has left of a trace.
    Page,
    Report,  // Any other output of ticksim's.
    Scenario,
    Log,
    Other,
};

// Judged by its first 64 KiB and its extension. YAML of any kind counts as a scenario.
FileKind kind_of_file(const fs::path& path);

}  // namespace ticksim::cli
