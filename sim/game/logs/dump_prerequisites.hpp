#pragma once

#include <string>
#include <vector>

#include "sim/game/logs/imported_actors.hpp"

namespace ticksim::enginelog {

// One dump entry's prerequisites, looked up by name among the other entries.
struct ResolvedPrerequisites {
    std::vector<EntryId> found;
    std::vector<std::string> left_out;    // For each that was not found, its name and the reason.
    bool is_picked_among_equals = false;  // Several equal entries have a prerequisite's name.
};

IdVector<EntryId, ResolvedPrerequisites> resolve_prerequisites(const Dump& dump);

}  // namespace ticksim::enginelog
