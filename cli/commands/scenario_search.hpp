#pragma once

#include <array>
#include <vector>

#include "cli/system/files.hpp"

// Finding scenarios and traces on disk.
namespace ticksim::cli {

inline constexpr std::array<std::string_view, 3> kScenarioExtensions{".yaml", ".yml", ".json"};

// Relative to `root`, in the same order on every machine. Hidden ones belong to other tools.
std::vector<fs::path> files_under(const fs::path& root);

bool is_trace(const fs::path& path);

// By its extension; but a trace, a schema and a suite's settings are none.
bool is_scenario(const fs::path& path);

// The file that a PATH argument names, or the scenarios under the folder. Throws a Problem if there
// is none.
std::vector<fs::path> scenarios_in(const std::string& typed);

}  // namespace ticksim::cli
