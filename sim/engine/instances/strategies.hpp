#pragma once

#include <vector>

#include "sim/engine/instances/mesh_observer.hpp"

namespace ticksim {

// Does with one batch what the game's code would do, under the mesh's strategy (I3).
// A batch of indices [1, 3] on [0, 1, 2, 3, 4, 5] under `naive` removes ids 1 and 4, because the
// first removal shifts the array under the second.
struct BatchRemover {
    const MeshDeclaration& mesh;
    InstanceArray& array;
    GameArray* table;        // Null if the game keeps none.
    MeshObserver* observer;  // May be null.

    // It adds to these.
    RemovalCost& cost;
    OutOfRange& out_of_range;

    // Returns the ids removed, in the order they went.
    std::vector<InstanceId> carry_out(Request batch) const;

private:
    BatchPreparation prepare(std::vector<Hit>& hits) const;
    std::optional<InstanceId> step(const Hit& hit) const;
    std::optional<std::size_t> find(const Hit& hit) const;
    std::optional<InstanceId> take_out(std::size_t index) const;
    void count_out_of_range(InstanceIndex index, bool reaches_engine) const;
};

}  // namespace ticksim
