// Searches for the hits that break a mesh's way of removing instances (I7).
#pragma once

#include <optional>
#include <vector>

#include "sim/model/engine_version.hpp"
#include "sim/model/instances.hpp"

namespace ticksim {

// A few hits on a row of instances. Its frames count from 0, and each ends with a batch.
struct Play {
    struct Hit {
        InstanceId id{};
        std::uint32_t frame = 0;  // In which it reads its index.
        std::uint32_t due = 0;    // The frame at whose end it is carried out.
    };

    std::uint32_t instances = 0;
    std::vector<Hit> hits;  // By the frame that they are due in, and then as they are made.
};

// The smallest play of only these kinds that ends with a fault or a fatal index, under the mesh's
// settings. None means that the settings are safe under those kinds.
std::optional<Play> find_breaking_play(const MeshDeclaration& mesh, EngineVersion engine,
                                       PlayKinds kinds);

// How a mesh with these settings ends. The play's ids count from `first`, and the instances before
// that one are never hit.
MeshState outcome_of(const Play& play, MeshDeclaration mesh, EngineVersion engine,
                     std::uint32_t first = 0);

}  // namespace ticksim
