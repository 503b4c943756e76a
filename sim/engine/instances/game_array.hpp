#pragma once

#include <optional>
#include <vector>

#include "sim/engine/instances/live_cells.hpp"
#include "sim/model/instances.hpp"

namespace ticksim {

// The array that a game keeps beside a mesh, by instance index, such as each tree's health (I5).
// It holds whose data is at each index. It stays in step only if it closes a gap as the mesh does:
// when index 1 leaves [0, 1, 2, 3], a mesh that shifts has [0, 2, 3], and a table that swaps
// [0, 3, 2].
class GameArray {
public:
    explicit GameArray(GameTable kind) : kind_(kind) {}

    // An instance was added to the mesh at `index`. Ids come in ascending order, without gaps.
    void write(std::size_t index, InstanceId id);

    // The strategy took `index` out of the mesh.
    void take_out(std::size_t index);
    void clear();

    InstanceId operator[](std::size_t index) const { return owners_[cells_.cell_at(index)]; }
    std::optional<std::size_t> find(InstanceId id) const;

private:
    using Cell = LiveCells::Cell;

    void put(InstanceId id, Cell cell);
    void pack();

    GameTable kind_;
    LiveCells cells_;
    std::vector<InstanceId> owners_;  // By cell.
    IdVector<InstanceId, Cell> cell_of_;
};

}  // namespace ticksim
