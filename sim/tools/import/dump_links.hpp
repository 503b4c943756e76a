#pragma once

#include <string>
#include <vector>

#include "sim/tools/import/imported_actors.hpp"

namespace ticksim::enginelog {

// One entry's prerequisites, found among the other entries.
struct Links {
    std::vector<EntryId> found;
    std::vector<std::string> left_out;  // Each as "what, because why".
    bool has_stand_in = false;          // One was picked from several that look the same.
};

IdVector<EntryId, Links> link_entries(const Dump& dump);

}  // namespace ticksim::enginelog
