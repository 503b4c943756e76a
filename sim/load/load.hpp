#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/load/load_options.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

struct LoadResult {
    Scenario scenario;  // If it is not valid, only its source can be used.
    bool is_valid = false;
    std::vector<Diagnostic> diagnostics;  // Its errors.

    // The names of all the file's variants, in order, and of the one that was loaded. Both are
    // empty if it has none. They may be known though the scenario is not valid.
    std::vector<std::string> variants;
    std::string variant;

    // Those that LoadOptions::variant matches, or else all. If it matches none, the scenario is not
    // valid and `lacks_variant` says why.
    std::vector<std::string> selected_variants;
    bool lacks_variant = false;

    // The file holds only classes for others to include. It is not valid as a scenario, and a
    // command that looks through folders passes over it.
    bool is_class_library = false;

    std::vector<std::string> class_names;  // Of those that it defines or includes.
};

// Reads one variant of a scenario. `bytes` are those of a file, in whatever encoding it was saved.
LoadResult load_scenario(std::string_view bytes, const LoadOptions& options = {});

// A JSON Schema for editors, made from the loader's table of keys.
std::string scenario_schema();

}  // namespace ticksim
