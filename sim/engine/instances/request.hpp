#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sim/engine/instances/instance_array.hpp"
#include "sim/engine/instances/spatial_index.hpp"
#include "sim/engine/tick/luck.hpp"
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

// An index that the game's code read, and whose transform it saw there.
struct Hit {
    InstanceIndex index = 0;
    std::optional<InstanceId> drawn;
};

// One request (I2), or several as one batch.
struct Request {
    std::vector<Hit> hits;
    std::vector<InstanceId> intended;

    void append(const Request& later);
};

// Turns a selector into the indices that the game's code would hold, and the ids that it means
// (I2). `ids: [3]` on the array [0, 2, 3] reads index 2 and means id 3.
class RequestReader {
public:
    // `table` is the game's, or null if it keeps none.
    RequestReader(const InstanceArray& array, const GameArray* table)
        : array_(array), table_(table) {}

    // Each event has a generator of its own for random picks, which goes on from one time to the
    // next. `event` tells them apart.
    Request read(const Selector& selector, SourceOffset event);

    // To be called when an id has been removed, hidden or shown again.
    void note_change(InstanceId id);

private:
    const Hit& add_hit(Request& request, InstanceIndex index) const;
    Request read_indices(const std::vector<InstanceIndex>& indices) const;
    Request read_bodies(const std::vector<InstanceId>& ids) const;
    Request read_handles(const Handles& handles) const;
    Request read_where_drawn(std::vector<InstanceId> ids) const;
    Request read_ascending(std::vector<InstanceId> ids) const;
    Request read_sphere(const Sphere& sphere, SourceOffset event);
    std::vector<InstanceId> pick(const RandomPicks& picks, SourceOffset event);

    const InstanceArray& array_;
    const GameArray* table_;
    SpatialIndex spatial_index_;

    // A cell for each id up to the last pick, live if it stands. Picks go by id and not by index,
    // so that every strategy that is right sees the same hits.
    LiveCells standing_;
    std::map<SourceOffset, Luck> generators_;
};

}  // namespace ticksim
