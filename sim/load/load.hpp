#pragma once

#include <string_view>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

struct LoadResult {
    Scenario scenario;  // If it is not valid, only its source can be used.
    bool is_valid = false;
    std::vector<Diagnostic> diagnostics;  // Its errors, or if it has none its warnings.
};

// `bytes` are those of a file, in whatever encoding it was saved.
LoadResult load_scenario(std::string_view bytes);

}  // namespace ticksim
