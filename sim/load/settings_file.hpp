#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "sim/load/values/value.hpp"

namespace ticksim {

struct SettingsFile {
    SourceText source;
    std::vector<Diagnostic> diagnostics;  // Its errors.
    bool is_valid = false;
    bool is_scenario = false;  // It has `frames` or `duration`, and nothing was read.
};

// Reads a YAML file of settings with all that a scenario gets: encodings, spellings of keys, hints
// and errors. `read` is handed its top-level keys, of which an empty file has none.
SettingsFile read_settings_file(std::string_view bytes, const Section& section,
                                const std::function<void(const Fields&)>& read);

}  // namespace ticksim
