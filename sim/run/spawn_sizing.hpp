#pragma once

#include "sim/load/load.hpp"

namespace ticksim {

enum class IdReuse : std::uint8_t {
    // Each spawned actor keeps ids of its own, as every tool that follows one across frames needs.
    Never,

    // For a caller that only judges expectations and writes the scenario's own trace. If that is a
    // digest, a summary or none, and very many actors are spawned, later ones take over the ids of
    // destroyed ones.
    IfLarge,

    Always,  // Wherever the scenario allows it, for tests.
};

// As load_scenario(), for a scenario that is to be run. If it spawns from classes, this runs it in
// silence to learn how many are spawned, and declares enough of them.
LoadResult load_for_play(std::string_view bytes, LoadOptions options = {},
                         IdReuse reuse = IdReuse::Never);

}  // namespace ticksim
