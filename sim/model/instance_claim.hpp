#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "sim/model/instances.hpp"
#include "sim/model/min_max.hpp"

namespace ticksim {

// The numbers of a mesh's final state that are not the length of a list.
enum class MeshCount : std::uint8_t { Moved, Compared, Submitted, OutOfRange };

constexpr Words<4> words_of(MeshCount /*tag*/) {
    return {"moved", "compared", "submitted", "out_of_range"};
}

// One thing that a `mesh` expectation says of a mesh's final state.
struct MeshClaim {
    std::variant<MeshList, MeshCount> about;

    // A number or a length; or ids, ascending. They are as written, and may be past any real id.
    std::variant<MinMax<std::int64_t>, std::vector<std::uint64_t>> wanted;
};

}  // namespace ticksim
