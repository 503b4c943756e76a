#pragma once

#include <vector>

#include "sim/engine/instances/mesh_observer.hpp"

namespace ticksim {

// Does with one batch what the game's code would do, under the mesh's strategy (I3).
// A batch of indices [1, 3] on [0, 1, 2, 3, 4, 5] under `naive` removes ids 1 and 4, because the
// first removal shifts the array under the second.
struct BatchRemover {
    const MeshDeclaration& mesh;
    const Strategy& strategy;  // The mesh's.
    InstanceArray& array;
    GameArray* table;        // Null if the game keeps none.
    MeshObserver* observer;  // May be null.

    // It adds to these.
    RemovalCost& cost;
    OutOfRange& out_of_range;

    // Returns the ids removed, in the order they went.
    std::vector<InstanceId> carry_out(Request batch) const;

private:
    // Not a std::optional: returning one stalls the processor, which doubles the cost of a step.
    static constexpr std::size_t kNoIndex = ~std::size_t{0};

    BatchPreparation prepare(std::vector<Hit>& hits) const;
    void step(const Hit& hit, std::vector<InstanceId>& removed) const;
    std::size_t find(const Hit& hit) const;
    InstanceId take_out(std::size_t index) const;
    void count_out_of_range(InstanceIndex index, bool reaches_engine) const;
};

}  // namespace ticksim
